package dev.roundhouse.spark.offload.time;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class IntervalsIT {
    private final Engines engines = Engines.ansi(false);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Intervals.FAMILY, IntervalCasts.FAMILY);
    }

    @Test
    void parts() {
        engines.agreeOn(
                "(%s, %s)"
                        .formatted(
                                Samples.each("extract(? FROM a)", "YEAR", "MONTH"),
                                Samples.each("extract(? FROM b)", "DAY", "HOUR", "MINUTE", "SECOND")),
                Samples.MONTHS,
                Samples.MICROS);
    }

    @Test
    void productsAndQuotients() {
        Input integers = Samples.both(Input.BIGINT, Input.of("BIGINT", "2", "-10"));
        for (Input interval : List.of(Samples.MONTHS, Samples.MICROS)) {
            for (Input number : List.of(integers, Input.DOUBLE)) {
                engines.agreeOn("a * b", interval, number);
                engines.agreeOn("a / b", interval, number);
            }
            engines.agreeOn("a * b", interval, Input.DECIMAL);
        }
    }

    @Test
    void fromParts() {
        engines.agreeOn("make_ym_interval(a, b)", Input.INT, Input.INT);
        engines.agreeOn("make_dt_interval(a, b, b, c)", Input.INT, Input.INT, Input.DECIMAL);
    }

    @Test
    void toText() {
        engines.agreeOn(
                Samples.each("string(CAST(a AS INTERVAL ?))", "YEAR", "MONTH", "YEAR TO MONTH"), Samples.MONTHS);
        engines.agreeOn(
                Samples.each(
                        "string(CAST(a AS INTERVAL ?))",
                        "DAY",
                        "DAY TO HOUR",
                        "DAY TO SECOND",
                        "HOUR",
                        "HOUR TO MINUTE",
                        "MINUTE TO SECOND",
                        "SECOND"),
                Samples.MICROS);
    }

    @Test
    void toNumbers() {
        engines.agreeOn("(smallint(a), CAST(CAST(a AS INTERVAL YEAR) AS DECIMAL(3, 2)))", Samples.MONTHS);
        engines.agreeOn("CAST(a AS DECIMAL(6, 1))", Samples.MICROS);
        engines.agreeOn(
                "(bigint(a), try_cast(a AS TINYINT), try_cast(a AS DECIMAL(3, 0)), int(CAST(a AS INTERVAL DAY)))",
                Samples.MICROS);
    }

    @Test
    void fromNumbers() {
        String tried = Samples.each("try_cast(a AS INTERVAL ?)", "YEAR", "MONTH", "DAY", "MINUTE", "SECOND");
        engines.agreeOn(tried, Input.BIGINT);
        engines.agreeOn(tried, Input.quoted("DECIMAL(22, 7)", "0.0000005", "-0.125", "2.5", "999999999999999"));
        engines.agreeOn("CAST(a AS INTERVAL DAY)", Input.INT);
    }
}
