package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Measure;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.optimizer.DecimalAggregates;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** An average from its sum and count, by the very steps that Spark takes, so that it is rounded alike. */
final class Averages {
    /** Up to this precision, Spark's optimizer averages a decimal's digits as doubles. */
    private static final int SHORT_DECIMAL = 11;

    private Averages() {}

    static boolean sumsDoubles(Average average) {
        return !(average.child().dataType() instanceof DecimalType decimal)
                || (decimal.precision() <= SHORT_DECIMAL
                        && !SQLConf.get()
                                .optimizerExcludedRules()
                                .exists(rules -> rules.contains(DecimalAggregates.ruleName())));
    }

    static Expression of(Average average, Expression sum, Expression count) {
        if (average.child().dataType() instanceof DecimalType decimal && sumsDoubles(average)) {
            return Measure.cast(
                    divide(divide(new UnscaledValue(sum), count), Expressions.literal(Math.pow(10, decimal.scale()))),
                    average.dataType(),
                    average.evalMode());
        }
        return Expressions.substitute(
                average.evaluateExpression(),
                Map.of(
                        average.sum().exprId(),
                        Measure.cast(sum, average.sumDataType(), average.evalMode()),
                        average.count().exprId(),
                        count));
    }

    private static Expression divide(Expression left, Expression right) {
        return new Divide(
                Measure.cast(left, DataTypes.DoubleType, EvalMode.LEGACY()),
                Measure.cast(right, DataTypes.DoubleType, EvalMode.LEGACY()),
                Measure.context(EvalMode.LEGACY()));
    }
}
