package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;

import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceableAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.CentralMomentAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Covariance;
import org.apache.spark.sql.catalyst.expressions.aggregate.HyperLogLogPlusPlus;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.PearsonCorrelation;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.PivotFirst;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SetOperation;
import org.apache.spark.sql.types.LongType;

/** What the order of its input does to a result. A cache has its rows in another order than its sources. */
public enum RowOrder {
    NOTHING,
    /** It sums in floating point. */
    ROUNDING,
    /** It picks or lists values as they come. */
    VALUES;

    /** PIVOT's aggregate picks from groups that have one value each. */
    private static final Set<Class<?>> EXACT =
            Set.of(Count.class, HyperLogLogPlusPlus.class, Percentile.class, PivotFirst.class);

    /** Of the operator alone. */
    public static RowOrder of(LogicalPlan plan) {
        if (merged(plan).anyMatch(key -> Expressions.isCollated(key.dataType()))) {
            return VALUES;
        }
        return aggregates(plan)
                .map(aggregate -> of(aggregate.aggregateFunction()))
                .max(Comparator.naturalOrder())
                .orElse(NOTHING);
    }

    public static RowOrder of(Expression function) {
        if (function instanceof RuntimeReplaceableAggregate shorthand) {
            return of(shorthand.replacement());
        }
        if (function instanceof Min || function instanceof Max) {
            return Expressions.isCollated(function.dataType()) ? VALUES : NOTHING;
        }
        if (function instanceof Sum sum) {
            return Expressions.isFloating(sum.dataType()) ? ROUNDING : NOTHING;
        }
        if (function instanceof Average average) {
            return Expressions.isFloating(average.child().dataType())
                            || average.child().dataType() instanceof LongType
                    ? ROUNDING
                    : NOTHING;
        }
        if (function instanceof CentralMomentAgg
                || function instanceof Covariance
                || function instanceof PearsonCorrelation) {
            return ROUNDING;
        }
        return EXACT.contains(function.getClass()) || function instanceof BitAggregate ? NOTHING : VALUES;
    }

    /** Names the part of the operator that has its effect. */
    public static String cause(LogicalPlan plan) {
        RowOrder effect = of(plan);
        return aggregates(plan)
                .filter(aggregate -> of(aggregate.aggregateFunction()) == effect)
                .map(aggregate -> aggregate.aggregateFunction().prettyName())
                .findFirst()
                .orElse("grouping by a collated string");
    }

    private static Stream<AggregateExpression> aggregates(LogicalPlan plan) {
        return list(plan.expressions()).stream()
                .flatMap(Expressions::parts)
                .filter(AggregateExpression.class::isInstance)
                .map(AggregateExpression.class::cast);
    }

    /** Of values that compare as equal, these keep one. */
    private static Stream<? extends Expression> merged(LogicalPlan plan) {
        if (plan instanceof Aggregate aggregate) {
            return list(aggregate.groupingExpressions()).stream();
        }
        return Plans.isDistinct(plan) || plan instanceof SetOperation ? list(plan.output()).stream() : Stream.empty();
    }
}
