package dev.roundhouse.spark.offload.time;

import dev.roundhouse.spark.offload.translate.Family;
import java.util.List;

public final class TimeFamilies {
    private TimeFamilies() {}

    public static List<Family> all() {
        return List.of(
                TimeCasts.FAMILY,
                Fields.FAMILY,
                DateArithmetic.FAMILY,
                TimestampArithmetic.FAMILY,
                Instants.FAMILY,
                Formats.FAMILY,
                Intervals.FAMILY,
                IntervalCasts.FAMILY);
    }
}
