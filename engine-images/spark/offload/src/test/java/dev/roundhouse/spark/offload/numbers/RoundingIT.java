package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.Input.BIGINT;
import static dev.roundhouse.spark.offload.Input.DECIMAL;
import static dev.roundhouse.spark.offload.Input.DOUBLE;
import static dev.roundhouse.spark.offload.Input.FLOAT;
import static dev.roundhouse.spark.offload.Input.INT;
import static dev.roundhouse.spark.offload.Input.TINYINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class RoundingIT {
    private static final String ROUNDED = "round(a, %1$s), bround(a, %1$s)";

    private final Engines legacy = Engines.ansi(false);
    private final Engines ansi = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Rounding.FAMILY);
    }

    @Test
    void decimals() {
        String scaled = Samples.each(ROUNDED + ", floor(a, %1$s), ceil(a, %1$s)", "0", "1", "12", "-1", "-9");
        for (Input input : List.of(
                Samples.with(DECIMAL, "0.25", "-0.35", "15", "25"),
                Samples.decimals(3, 3),
                Samples.decimals(38, 10),
                Samples.decimals(38, 38))) {
            ansi.agreeOn("(floor(a), ceil(a), " + scaled + ")", input);
        }
        legacy.agreeOn("round(a, -1)", Samples.decimals(38, 0));
    }

    @Test
    void integers() {
        for (Input input : List.of(Samples.with(TINYINT, "25", "-35"), BIGINT)) {
            legacy.agreeOn("(floor(a), " + Samples.each(ROUNDED, "NULL", "1", "-1", "-19") + ")", input);
        }
        ansi.agreeOn("round(a, -1)", INT);
    }

    @Test
    void floatingPointNumbersAreRoundedAsTheirText() {
        String all = "(floor(a), ceil(a), rint(a), " + Samples.each(ROUNDED, "0", "2", "16", "20") + ")";
        ansi.agreeOn(all, Samples.with(DOUBLE, "0.5", "-0.3", "2.675", "0.125", "0.49999999999999994"));
        ansi.agreeOn(all, FLOAT);
        ansi.agreeOn(all, Samples.doubles(60, -60, 70));
        assertThat(ansi.agreeOrGiveUpOn(Samples.each(ROUNDED, "-1"), Samples.with(DOUBLE, "25", "-25.000001")))
                .containsExactlyInAnyOrder("[9.3E18]", "[1.7976931348623157E308]");
        ansi.refuse("SELECT round(1D, 21)", "far from zero");
    }
}
