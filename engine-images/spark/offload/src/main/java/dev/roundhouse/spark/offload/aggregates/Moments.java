package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Operator;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceableAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Corr;
import org.apache.spark.sql.catalyst.expressions.aggregate.CovPopulation;
import org.apache.spark.sql.catalyst.expressions.aggregate.CovSample;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.Kurtosis;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrIntercept;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrR2;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSXX;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSXY;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSYY;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSlope;
import org.apache.spark.sql.catalyst.expressions.aggregate.Skewness;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevPop;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevSamp;
import org.apache.spark.sql.catalyst.expressions.aggregate.VariancePop;
import org.apache.spark.sql.catalyst.expressions.aggregate.VarianceSamp;
import scala.collection.immutable.Seq;

/**
 * Variances and their kin. Trino's own round otherwise, so Spark's formulas for a row and for a merge are translated
 * into a reduce_agg. Its state can't be a row, and holds Spark's buffer of doubles as bytes.
 */
record Moments(DeclarativeAggregate function, Scope scope) {
    private static final String LIMITS = "With `DISTINCT`, or beside an aggregate that has it.";
    private static final Map<String, Operator> OPERATORS =
            Map.of("+", Operator.PLUS, "-", Operator.MINUS, "*", Operator.TIMES, "/", Operator.DIVIDE);

    static final Family FAMILY = new Family("Statistics")
            .aggregate(VarianceSamp.class, "`variance`, `var_samp`", Moments::of)
            .limits(LIMITS)
            .aggregate(VariancePop.class, "`var_pop`", Moments::of)
            .limits(LIMITS)
            .aggregate(StddevSamp.class, "`stddev`, `std`, `stddev_samp`", Moments::of)
            .limits(LIMITS)
            .aggregate(StddevPop.class, "`stddev_pop`", Moments::of)
            .limits(LIMITS)
            .aggregate(Skewness.class, "`skewness`", Moments::of)
            .limits(LIMITS)
            .aggregate(Kurtosis.class, "`kurtosis`", Moments::of)
            .limits(LIMITS)
            .aggregate(CovSample.class, "`covar_samp`", Moments::of)
            .limits(LIMITS)
            .aggregate(CovPopulation.class, "`covar_pop`", Moments::of)
            .limits(LIMITS)
            .aggregate(Corr.class, "`corr`", Moments::of)
            .limits(LIMITS)
            .aggregate(RegrR2.class, "`regr_r2`", Moments::of)
            .limits(LIMITS)
            .aggregate(RegrSlope.class, "`regr_slope`", Moments::of)
            .limits(LIMITS)
            .aggregate(RegrIntercept.class, "`regr_intercept`", Moments::of)
            .limits(LIMITS)
            .aggregate(RegrSXY.class, "`regr_sxy`", Moments::of)
            .limits(LIMITS)
            .aggregate(RegrSXX.class, "`regr_sxx`", Moments::squares)
            .limits(LIMITS)
            .aggregate(RegrSYY.class, "`regr_syy`", Moments::squares)
            .limits(LIMITS);

    private static Sql squares(RuntimeReplaceableAggregate node, Scope scope, Aggregator group) {
        return of((DeclarativeAggregate) node.replacement(), scope, group);
    }

    private static Sql of(DeclarativeAggregate function, Scope scope, Aggregator group) {

        List<Sql> values =
                scope.of(function.children()).stream().map(group::input).toList();
        Sql packed = pack(values);
        Moments moments = new Moments(function, scope);
        Sql empty = new Sql.Literal(
                Type.VARBINARY,
                "00".repeat(Double.BYTES * function.aggBufferAttributes().size()));
        Sql reduced = group.column(call(
                "reduce_agg",
                Type.VARBINARY,
                packed,
                empty,
                moments.lambda(moments::update),
                moments.lambda(moments::merge)));
        Sql state = coalesce(reduced, empty);
        // Spark merges each group into an empty buffer once more, which can round.
        Sql last = group.extent() == Aggregator.Extent.GROUP ? moments.merge(empty, state) : state;
        return scope.evaluated(
                List.of(last),
                bound -> scope.with(unpack(function.aggBufferAttributes(), bound.get(0)))
                        .of(function.evaluateExpression()));
    }

    private Sql lambda(BinaryOperator<Sql> body) {
        Sql.Name state = scope.fresh(Type.VARBINARY);
        Sql.Name other = scope.fresh(Type.VARBINARY);
        return new Sql.Lambda(List.of(state, other), body.apply(state, other));
    }

    private Sql update(Sql state, Sql values) {
        List<Expression> arguments = asJava(function.children());
        Scope row = scope.with(unpack(function.aggBufferAttributes(), state))
                .knowing(node -> arguments.contains(node) && !node.foldable()
                        ? Optional.of(field(values, arguments.indexOf(node)))
                        : Optional.empty());
        return formulas(function.updateExpressions(), row);
    }

    private Sql merge(Sql left, Sql right) {
        return formulas(
                function.mergeExpressions(),
                scope.with(unpack(function.aggBufferAttributes(), left))
                        .with(unpack(function.inputAggBufferAttributes(), right)));
    }

    private Sql formulas(Seq<Expression> formulas, Scope buffers) {
        return pack(asJava(formulas).stream()
                .map(formula -> formula(formula, buffers))
                .toList());
    }

    /** Without Spark's guards: reduce_agg skips rows with a null, and a count is only 0 where the result is null. */
    private Sql formula(Expression formula, Scope buffers) {
        if (!asJava(function.children()).contains(formula)) {
            if (formula instanceof If guard) {
                Sql value = formula(guard.falseValue(), buffers);
                return guard.predicate() instanceof EqualTo test
                        ? when(
                                formula(test.left(), buffers).eq(buffers.of(test.right())),
                                buffers.of(guard.trueValue()),
                                value)
                        : value;
            } else if (formula instanceof BinaryArithmetic step) {
                Operator operator = OPERATORS.get(step.symbol());
                return Objects.requireNonNull(operator)
                        .compute(formula(step.left(), buffers), formula(step.right(), buffers));
            }
        }
        return buffers.of(formula);
    }

    /** Null if any is. */
    private static Sql pack(List<Sql> doubles) {
        List<Sql> parts = doubles.stream()
                .<Sql>map(value -> call("to_ieee754_64", Type.VARBINARY, value))
                .toList();
        return parts.size() == 1 ? parts.get(0) : call("concat", Type.VARBINARY, parts);
    }

    private static Map<ExprId, Sql> unpack(Seq<AttributeReference> buffer, Sql bytes) {
        return IntStream.range(0, buffer.size())
                .boxed()
                .collect(Collectors.toMap(index -> buffer.apply(index).exprId(), index -> field(bytes, index)));
    }

    private static Sql field(Sql bytes, int index) {
        return call(
                "from_ieee754_64",
                Type.DOUBLE,
                call("substr", Type.VARBINARY, bytes, integer(1 + index * Double.BYTES), integer(Double.BYTES)));
    }
}
