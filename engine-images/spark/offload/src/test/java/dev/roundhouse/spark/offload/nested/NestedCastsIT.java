package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.ARRAYS;
import static dev.roundhouse.spark.offload.nested.Samples.MAP;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCT;
import static dev.roundhouse.spark.offload.nested.Samples.TEXTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class NestedCastsIT {
    private static final Input NUMERALS = Input.of("ARRAY<STRING>", "array()", "array('1', NULL)", "array('2', 'x')");

    private final Engines engines = Engines.inBothModes();

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(NestedCasts.FAMILY);
    }

    @Test
    void eachPartIsCastInTheModeOfTheWhole() {
        engines.agreeOn("CAST(a AS ARRAY<INT>)", NUMERALS);
        engines.agreeOn(
                "CAST(a AS STRUCT<p: TINYINT, q: ARRAY<BIGINT>>)",
                Input.of("STRUCT<x: INT, y: ARRAY<INT>>", "(1, array(1))", "(300, NULL)", "(NULL, NULL)"));
        engines.agreeOn(
                "(CAST(a AS MAP<BIGINT, BINARY>), CAST(b AS STRUCT<p: DOUBLE, q: STRING>), CAST(array(NULL) AS ARRAY<DATE>), CAST(map() AS MAP<DATE, INT>))",
                MAP,
                STRUCT);
    }

    @Test
    void tryCastMakesNullOfThePartThatFails() {
        String casts = "(try_cast(a AS ARRAY<INT>), try_cast(struct(a, 300) AS STRUCT<p: ARRAY<INT>, q: TINYINT>))";
        Engines.ansi(true).agreeOn(casts, NUMERALS);
        Samples.generatingCode(false).agreeOn(casts, NUMERALS);
    }

    @Test
    void keysThatBecomeEqualAreLeftToSpark() {
        Input maps = Input.of("MAP<INT, INT>", "map(1, 1, 0, 2)", "map(1, 1, 2, 2)");
        assertThat(Engines.ansi(true).agreeOrGiveUpOn("CAST(a AS MAP<BOOLEAN, INT>)", maps))
                .containsExactly("[[1, 2] -> [1, 2]]");
    }

    @Test
    void textShowsNullsAndNesting() {
        Engines.ansi(true).agreeOn("(string(a), string(b), string(struct(a, b, NULL)))", ARRAYS, MAP);
        engines.agreeOn(
                "(string(a), string(b))",
                TEXTS,
                Input.of("STRUCT<x: DECIMAL(20, 10), y: BOOLEAN>", "(0.00000001, true)", "(NULL, NULL)"));
    }
}
