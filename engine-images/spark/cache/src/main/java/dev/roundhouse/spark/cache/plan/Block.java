package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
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
        if (Plans.isDistinct(plan)) {
            List<Attribute> columns = list(plan.output());
            return AggregateSplitter.split(columns, columns, plan.children().head());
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

    /** Whether the operator belongs to the block of its parent. */
    public static boolean merges(LogicalPlan plan) {
        return Flattener.merges(plan);
    }

    /** With only some of its outputs, by their place, and only the measures that those need. */
    public Block select(IntPredicate wanted) {
        List<Expression> kept = IntStream.range(0, outputs.size())
                .filter(wanted)
                .mapToObj(outputs::get)
                .toList();
        AttributeSet read = AttributeSet.apply(seq(kept));
        return new Block(
                join,
                aggregation.map(all -> new Aggregation(
                        all.keys(),
                        all.measures().stream().filter(read::contains).toList(),
                        all.sets())),
                kept);
    }

    /** Among them are all the leaves' columns that it reads. */
    public AttributeSet references() {
        List<Expression> all = new ArrayList<>(outputs);
        all.addAll(join.predicates());
        aggregation.ifPresent(grouping -> {
            all.addAll(grouping.keys());
            all.addAll(grouping.measures());
        });
        return AttributeSet.apply(seq(all));
    }

    private static Block selecting(LogicalPlan plan) {
        Flattener flat = new Flattener(plan);
        return new Block(
                flat.join(),
                Optional.empty(),
                list(plan.output()).stream().map(flat::inline).toList());
    }
}
