package dev.roundhouse.spark.offload.aggregates;

import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

public final class OrderDependence {
    private OrderDependence() {}

    public static void check(LogicalPlan plan) {}
}
