package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.NumericEvalContext;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.NumericType;
import scala.Enumeration;
import scala.Option;

/**
 * An aggregate, and the stored ones that it is computed from. A sum or an average is stored as a sum, a count and a
 * magnitude, the sum of the absolute values. The stored sum never fails: the magnitude tells whether it is right.
 */
public record Measure(AggregateExpression aggregate) {
    public enum Kind {
        COUNT,
        SUM,
        AVERAGE,
        EXTREME,
        /** Groups of it can't be merged. */
        OTHER
    }

    public static AggregateExpression countOfRows() {
        return new Count(seq(List.of(Expressions.literal(1)))).toAggregateExpression();
    }

    public AggregateFunction function() {
        return aggregate.aggregateFunction();
    }

    public Expression argument() {
        return function().children().head();
    }

    public Kind kind() {
        if (function() instanceof Min || function() instanceof Max) {
            return Kind.EXTREME;
        }
        if (aggregate.isDistinct()) {
            return Kind.OTHER;
        }
        if (function() instanceof Count) {
            return Kind.COUNT;
        }
        if (!(function() instanceof Sum || function() instanceof Average)
                || mode().equals(EvalMode.TRY())
                || !(argument().dataType() instanceof NumericType)) {
            return Kind.OTHER;
        }
        return function() instanceof Sum ? Kind.SUM : Kind.AVERAGE;
    }

    /** What it does on overflow. */
    public Enumeration.Value mode() {
        if (function() instanceof Sum sum) {
            return sum.evalContext().evalMode();
        }
        return function() instanceof Average average ? average.evalMode() : EvalMode.LEGACY();
    }

    /** The first is the one that holds its value, or for an average the sum. */
    public List<AggregateExpression> stored() {
        return switch (kind()) {
            case COUNT -> List.of(count());
            case EXTREME -> List.of(with(function()));
            case OTHER -> List.of(aggregate);
            case SUM, AVERAGE ->
                magnitude().map(bound -> List.of(sum(), count(), bound)).orElseGet(() -> List.of(sum(), count()));
        };
    }

    public AggregateExpression sum() {
        return with(sum(argument(), EvalMode.LEGACY()));
    }

    public AggregateExpression count() {
        List<Expression> nullable = list(function().children()).stream()
                .filter(argument -> !(argument instanceof Literal) || argument.nullable())
                .toList();
        return with(nullable.isEmpty() ? countOfRows().aggregateFunction() : new Count(seq(nullable)));
    }

    /** In units of the last digit. Only a sum or average of exact numbers has one. */
    public Optional<AggregateExpression> magnitude() {
        if ((kind() != Kind.SUM && kind() != Kind.AVERAGE)
                || Expressions.isFloating(argument().dataType())) {
            return Optional.empty();
        }
        Expression value = argument();
        if (value.dataType() instanceof DecimalType decimal) {
            value = decimal.precision() <= Decimal.MAX_LONG_DIGITS()
                    ? new UnscaledValue(value)
                    : new Multiply(
                            cast(value, DataTypes.DoubleType, EvalMode.LEGACY()),
                            Expressions.literal(Math.pow(10, decimal.scale())),
                            context(EvalMode.LEGACY()));
        }
        return Optional.of(with(
                sum(new Abs(cast(value, DataTypes.DoubleType, EvalMode.LEGACY()), false), EvalMode.LEGACY())));
    }

    /**
     * Merges the groups of a stored measure. Empty if it is of a kind that can't be.
     *
     * @param filter picks the groups
     */
    public Optional<Expression> rolledUp(Expression column, Enumeration.Value mode, Option<Expression> filter) {
        return switch (kind()) {
            case COUNT ->
                Optional.of(new Coalesce(
                        seq(List.of(sum(column, mode).toAggregateExpression(false, filter), Expressions.literal(0L)))));
            case SUM ->
                Optional.of(cast(sum(column, mode).toAggregateExpression(false, filter), column.dataType(), mode));
            case EXTREME ->
                Optional.of((function() instanceof Min ? new Min(column) : new Max(column))
                        .toAggregateExpression(false, filter));
            case AVERAGE, OTHER -> Optional.empty();
        };
    }

    public static Expression cast(Expression value, DataType type, Enumeration.Value mode) {
        return value.dataType().equals(type) ? value : new Cast(value, type, Option.empty(), mode);
    }

    public static NumericEvalContext context(Enumeration.Value mode) {
        return new NumericEvalContext(mode, true);
    }

    public static Sum sum(Expression value, Enumeration.Value mode) {
        return new Sum(value, context(mode));
    }

    private AggregateExpression with(AggregateFunction function) {
        return function.toAggregateExpression(false, aggregate.filter());
    }
}
