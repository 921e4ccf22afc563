package dev.roundhouse.spark.offload.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class TimestampArithmeticIT {
    private static final String[] UNITS =
            Stream.of(Unit.values()).map(Unit::name).toArray(String[]::new);

    private final Engines engines = Samples.in("UTC");

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(TimestampArithmetic.FAMILY);
    }

    @Test
    void intervalsAreAdded() {
        engines.agreeOn("a + b", Samples.TIMESTAMPS, Input.of("INTERVAL SECOND", "0.000001", "-0.000005", "-90061.25"));
        engines.agreeOn(
                "a + b",
                Input.TIMESTAMP_NTZ,
                Input.of("INTERVAL SECOND", "-0.000001", "9223372036854.775807", "-9000000000000"));
        engines.agreeOn("a + b", Samples.TIMESTAMPS, Samples.MONTHS);
        engines.agreeOn(
                "(a - INTERVAL '1 02:03:04.5' DAY TO SECOND, a + INTERVAL 1 MICROSECOND, a - INTERVAL 1 YEAR)",
                Samples.TIMESTAMPS);
    }

    @Test
    void unitsAreAdded() {
        Input counts = Input.of("INT", "0", "1", "-13", "1001");
        engines.agreeOn(Samples.each("timestampadd(?, b, a)", UNITS), Samples.TIMESTAMPS, counts);
        Engines.ansi(true).agreeOn("timestampadd(DAYOFYEAR, b, a)", Input.TIMESTAMP_NTZ, Input.BIGINT);
    }

    @Test
    void onlyAStepThatMayBeLongGivesUp() {
        String from = " FROM VALUES (TIMESTAMP '2020-01-01', 100000) AS t(a, b)";
        engines.giveUp("SELECT timestampadd(YEAR, b, a)" + from);
        assertThat(engines.translate("SELECT a - INTERVAL 1 YEAR, timestampadd(MINUTE, b, a), a + b * INTERVAL 1 SECOND"
                                + from)
                        .mayGiveUp())
                .isFalse();
    }

    @Test
    void differences() {
        engines.agreeOn(Samples.each("timestampdiff(?, a, b)", UNITS), Samples.TIMESTAMPS, Samples.TIMESTAMPS);
        engines.agreeOn("(a - b, months_between(a, b, c))", Samples.TIMESTAMPS, Samples.TIMESTAMPS, Input.BOOLEAN);
        Engines.ansi(true).agreeOn("a - b", Input.TIMESTAMP_NTZ, Input.TIMESTAMP_NTZ);
    }

    @Test
    void truncation() {
        engines.agreeOn(Samples.each("date_trunc('?', a)", UNITS), Samples.TIMESTAMPS);
        engines.agreeOn("(date_trunc('never', a), date_trunc(NULL, a))", Input.TIMESTAMP);
    }
}
