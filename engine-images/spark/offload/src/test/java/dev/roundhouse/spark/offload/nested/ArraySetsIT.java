package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.ARRAYS;
import static dev.roundhouse.spark.offload.nested.Samples.DOUBLES;
import static dev.roundhouse.spark.offload.nested.Samples.FLOATS;
import static dev.roundhouse.spark.offload.nested.Samples.INTS;
import static dev.roundhouse.spark.offload.nested.Samples.LONGS;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCTS;
import static dev.roundhouse.spark.offload.nested.Samples.TEXTS;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ArraySetsIT {
    private static final String ALL =
            "(array_distinct(a), array_union(a, b), array_intersect(a, b), array_except(a, b), arrays_overlap(a, b))";

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(ArraySets.FAMILY);
    }

    @Test
    void elementsKeepTheOrderOfTheirFirstAppearance() {
        for (Input arrays : List.of(INTS, LONGS, TEXTS, DOUBLES, FLOATS, STRUCTS, ARRAYS)) {
            engines.agreeOn(ALL, arrays, arrays);
        }
    }

    @Test
    void sparksGeneratedCodeHasTheSameZeros() {
        Samples.generatingCode(true).agreeOn(ALL, DOUBLES, DOUBLES);
        Samples.generatingCode(true).agreeOn(ALL, FLOATS, FLOATS);
    }

    @Test
    void aSetMayTakeOverFourMegabytes() {
        engines.agree("SELECT size(array_distinct(sequence(a, 500000L))) FROM VALUES 1L, 500000L AS t(a)");
    }
}
