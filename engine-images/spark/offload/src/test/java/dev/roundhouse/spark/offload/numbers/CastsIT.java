package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.Input.BIGINT;
import static dev.roundhouse.spark.offload.Input.BOOLEAN;
import static dev.roundhouse.spark.offload.Input.DOUBLE;
import static dev.roundhouse.spark.offload.Input.FLOAT;
import static dev.roundhouse.spark.offload.Input.SMALLINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class CastsIT {
    private static final String[] INTEGERS = {"TINYINT", "SMALLINT", "INT", "BIGINT"};
    private static final String[] OTHERS = {
        "BOOLEAN",
        "FLOAT",
        "DOUBLE",
        "DECIMAL(2,2)",
        "DECIMAL(10,2)",
        "DECIMAL(15,0)",
        "DECIMAL(18,12)",
        "DECIMAL(35,20)"
    };
    private static final Input DOUBLES = Samples.with(
            DOUBLE, "127.9", "-128.9", "2147483647.5", "2147483648", "-2147483648.9", "9223372036854775808", "0.995");

    private final Engines legacy = Engines.ansi(false);
    private final Engines ansi = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Casts.FAMILY);
    }

    @Test
    void overflowWrapsOrGivesNullOutsideAnsiMode() {
        String all = "struct(%s, %s, %s, %s)"
                .formatted(
                        Samples.each("cast(a AS %s)", INTEGERS),
                        Samples.each("try_cast(a AS %s)", INTEGERS),
                        Samples.each("cast(a AS %s)", OTHERS),
                        Samples.each("try_cast(a AS %s)", "DECIMAL(10,2)"));
        for (Input input : List.of(
                BOOLEAN,
                SMALLINT,
                BIGINT,
                FLOAT,
                DOUBLES,
                Samples.decimals(7, 2),
                Samples.decimals(18, 3),
                Samples.decimals(38, 5))) {
            legacy.agreeOn(all, input);
        }
    }

    @Test
    void overflowFailsInAnsiMode() {
        ansi.agreeOn("cast(a AS INT)", BIGINT);
        ansi.agreeOn("cast(a AS DECIMAL(18,0))", BIGINT);
        ansi.agreeOn("cast(a AS DECIMAL(2,2))", BOOLEAN);
        for (String type : List.of("TINYINT", "BIGINT", "DECIMAL(10,2)")) {
            ansi.agreeOn("cast(a AS " + type + ")", DOUBLES);
            ansi.agreeOn("cast(a AS " + type + ")", Samples.decimals(24, 4));
        }
    }

    @Test
    void anOverflowOf64BitsIsNoticed() {
        ansi.agreeOn("cast(a AS DECIMAL(18,10))", Input.quoted("DECIMAL(12,0)", "1", "1844674408"));
    }

    @Test
    void theOptimizerKeepsTheRoundingOfACastInAComparison() {
        legacy.agreeOn(
                "(cast(a AS FLOAT) = 16777216F, cast(a AS DOUBLE) > 9007199254740992D, cast(a AS INT) = 1)",
                Samples.with(BIGINT, "16777217", "4294967297"));
    }

    @Test
    void givesUpWhereSparksAnswerDependsOnJavaOrOnItsPlan() {
        assertThat(ansi.agreeOrGiveUpOn("cast(a AS DECIMAL(38,10))", DOUBLE)).containsExactly("[9.3E18]");
        assertThat(legacy.agreeOrGiveUpOn(
                        "cast(a AS DECIMAL(38,30))", Input.quoted("DOUBLE", "0", "1E-8", "5.9604644775390625E-8")))
                .hasSize(1);
        assertThat(ansi.agreeOrGiveUpOn(
                        "cast(a AS INT)", Input.quoted("DECIMAL(38,20)", "-1.9", "1E17", "0.99999999999999999999")))
                .containsExactly("[0.99999999999999999999]");
    }

    @Test
    void whereTheOptimizerMayDropARoundingToFloatSparkDecides() {
        String halved = "SELECT f / 2 FROM (SELECT CAST(id + %d AS FLOAT) AS f FROM range(1))";
        assertThat(Engines.session(true)
                        .sql(halved.formatted(16_777_217))
                        .first()
                        .getDouble(0))
                .isEqualTo(8_388_608.5);
        Engines engines = Engines.ansi(true);
        engines.giveUp(halved.formatted(16_777_217));
        engines.agree(halved.formatted(16_777_218), "SELECT CAST(id + 16777217 AS FLOAT), id / 2 FROM range(1)");
    }

    /** Each engine's optimizer takes the cast off the column, and casts the constant instead. */
    @Test
    void castsAreComparedWithConstantsThatTheirSourceLacks() {
        String comparisons = Stream.of(
                        "-0.0D", "0.1D", "2.5D", "-1E300", "1E-300", "double('NaN')", "double('Inf')", "16777217D")
                .map(constant -> "double(a) = %1$s, double(a) < %1$s, double(a) >= %1$s".formatted(constant))
                .collect(Collectors.joining(", ", "array(", ")"));
        for (Input input : List.of(Input.INT, Input.FLOAT, Input.DECIMAL)) {
            Engines.ansi(true).agreeOn(comparisons, input);
        }
    }
}
