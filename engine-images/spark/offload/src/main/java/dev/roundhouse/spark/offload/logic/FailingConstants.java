package dev.roundhouse.spark.offload.logic;

import dev.roundhouse.spark.offload.translate.Untranslatable;
import org.apache.spark.sql.catalyst.optimizer.ConstantFolding;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;

/** Spark fails on a bad constant while it plans. Trino fails only when a row reaches it, and there may be none. */
public final class FailingConstants {
    private FailingConstants() {}

    /** The folded plan is not used. */
    public static void check(LogicalPlan plan) {
        if (!plan.collectLeaves().forall(OneRowRelation.class::isInstance)) {
            try {
                ConstantFolding.apply(ReplaceExpressions.apply(plan));
            } catch (Exception e) {
                throw Untranslatable.function("A query", "a constant that fails");
            }
        }
    }
}
