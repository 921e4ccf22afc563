package dev.roundhouse.spark.offload.nested;

import dev.roundhouse.spark.offload.translate.Family;
import java.util.List;

public final class NestedFamilies {
    private NestedFamilies() {}

    public static List<Family> all() {
        return List.of(
                Structs.FAMILY,
                Lookups.FAMILY,
                ArrayBuilding.FAMILY,
                Sequences.FAMILY,
                ArraySets.FAMILY,
                ArraySorting.FAMILY,
                Maps.FAMILY,
                HigherOrder.FAMILY,
                NestedCasts.FAMILY,
                Generators.FAMILY);
    }
}
