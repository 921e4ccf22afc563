package dev.roundhouse.spark.offload.aggregates;

import dev.roundhouse.spark.offload.translate.Family;
import java.util.List;

public final class AggregateFamilies {
    private AggregateFamilies() {}

    public static List<Family> all() {
        return List.of(
                Groups.FAMILY,
                Counts.FAMILY,
                Sums.FAMILY,
                Picks.FAMILY,
                Lists.FAMILY,
                Percentiles.FAMILY,
                Windows.FAMILY);
    }
}
