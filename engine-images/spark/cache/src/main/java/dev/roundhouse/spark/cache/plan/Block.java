package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;

import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The top of a plan in normal form: select, join, and perhaps group.
 *
 * @param outputs a value for each of the plan's columns: over the aggregation's columns, or else over the leaves'
 */
public record Block(Join join, Optional<Aggregation> aggregation, List<Expression> outputs) {
    /** Empty if the plan begins with another kind of operator. */
    public static Optional<Block> of(LogicalPlan plan) {
        try {
            return split(plan).filter(block -> block.join().hasDistinctColumns());
        } catch (Inliner.TooLarge e) {
            return Optional.empty();
        }
    }

    private static Optional<Block> split(LogicalPlan plan) {
        if (plan instanceof Aggregate aggregate) {
            return Flattener.canMove(plan)
                    ? AggregateSplitter.split(
                            list(aggregate.groupingExpressions()),
                            list(aggregate.aggregateExpressions()),
                            aggregate.child())
                    : Optional.empty();
        }
        if (plan instanceof Distinct distinct) {
            List<Attribute> columns = list(plan.output());
            return AggregateSplitter.split(columns, columns, distinct.child());
        }
        return Flattener.merges(plan) || plan.children().isEmpty() ? Optional.of(selecting(plan)) : Optional.empty();
    }

    /** As {@link #of}, but the plan as a whole is one leaf of a join, unless it selects or joins. */
    public static Optional<Block> ungrouped(LogicalPlan plan) {
        try {
            return Optional.of(selecting(plan)).filter(block -> block.join().hasDistinctColumns());
        } catch (Inliner.TooLarge e) {
            return Optional.empty();
        }
    }

    private static Block selecting(LogicalPlan plan) {
        Flattener flat = new Flattener(plan);
        return new Block(
                flat.join(),
                Optional.empty(),
                list(plan.output()).stream().map(flat::inline).toList());
    }
}
