package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.ARRAYS;
import static dev.roundhouse.spark.offload.nested.Samples.DOUBLES;
import static dev.roundhouse.spark.offload.nested.Samples.FLOATS;
import static dev.roundhouse.spark.offload.nested.Samples.INTS;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCTS;
import static dev.roundhouse.spark.offload.nested.Samples.TEXTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ArraySortingIT {
    private static final String ALL = "(sort_array(a, false), array_sort(a), array_min(a), array_max(a))";

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(ArraySorting.FAMILY);
    }

    @Test
    void nullsAndNanHaveSparksPlaces() {
        for (Input arrays : List.of(INTS, TEXTS, FLOATS, STRUCTS, ARRAYS)) {
            engines.agreeOn("(sort_array(a), " + ALL + ")", arrays);
        }
    }

    @Test
    void zerosKeepTheirOrder() {
        engines.agreeOn(ALL, DOUBLES);
        Samples.generatingCode(true).agreeOn(ALL, DOUBLES);
        assertThat(engines.agreeOrGiveUpOn("sort_array(a)", DOUBLES)).containsExactly("[[0.0, -0.0, 0.0]]");
    }

    @Test
    void aComparatorMayGiveAnyNumberButNotNull() {
        engines.agreeOn(
                "array_sort(a, (x, y) -> CASE WHEN x > y THEN -5 WHEN x <= y THEN 0 END)",
                Input.of("ARRAY<INT>", "array(1)", "array(1, 3, 2, 3)", "array(1, NULL)"));
        engines.agreeOn("array_sort(a, (x, y) -> coalesce(size(x), 9))", ARRAYS);
    }
}
