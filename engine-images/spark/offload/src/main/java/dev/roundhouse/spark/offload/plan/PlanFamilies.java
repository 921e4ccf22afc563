package dev.roundhouse.spark.offload.plan;

import dev.roundhouse.spark.offload.translate.Family;
import java.util.List;

public final class PlanFamilies {
    private PlanFamilies() {}

    public static List<Family> all() {
        return List.of(
                InlineData.FAMILY,
                Clauses.FAMILY,
                Sorting.FAMILY,
                Joins.FAMILY,
                SetOperations.FAMILY,
                Subqueries.FAMILY);
    }
}
