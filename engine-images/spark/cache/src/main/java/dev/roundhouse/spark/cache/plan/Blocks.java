package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Finds the blocks of a whole statement. */
public final class Blocks {
    private Blocks() {}

    /** Outer ones first. Those of subqueries in expressions are left out. */
    public static List<Block> within(LogicalPlan plan) {
        List<Block> blocks = new ArrayList<>();
        collect(Plans.inlineWith(plan), blocks);
        return blocks;
    }

    private static void collect(LogicalPlan plan, List<Block> blocks) {
        Optional<Block> block = Block.of(plan);
        if (block.isEmpty()) {
            list(plan.children()).forEach(child -> collect(child, blocks));
            return;
        }
        blocks.add(block.get());
        for (Leaf leaf : block.get().join().leaves()) {
            if (!leaf.inner().children().isEmpty()) {
                collect(leaf.inner(), blocks);
            }
        }
    }
}
