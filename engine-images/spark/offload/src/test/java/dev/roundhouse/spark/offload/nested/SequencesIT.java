package dev.roundhouse.spark.offload.nested;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SequencesIT {
    private static final Input ENDS = Input.of("INT", "0", "1", "-7", "12");
    private static final Input DATES = Input.quoted("DATE", "2020-01-31", "2020-02-29", "2020-03-31", "2021-03-30");

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Sequences.FAMILY);
    }

    @Test
    void integersStepEitherWay() {
        engines.agreeOn("sequence(a, b, c)", ENDS, ENDS, Input.of("INT", "0", "1", "-1", "5", "-2147483648"));
        engines.agreeOn("sequence(a, b)", Input.TINYINT, Input.TINYINT);
        engines.agreeOn("sequence(a, b, 4611686018427387904)", Input.BIGINT, Input.BIGINT);
    }

    @Test
    void arraysMayBeLongerThanTrinosOwn() {
        Input counts = Input.of("INT", "-1", "0", "1", "10000", "10001", "20001");
        engines.agreeOn("(sequence(1, a), array_repeat(b, a))", counts, Input.of("STRING", "'a'"));
        engines.agree("SELECT array_repeat(array(1), 2), array_repeat(NULL, 1), size(array_repeat('%s', 10000))"
                .formatted("a".repeat(200)));
        assertThat(engines.translate("SELECT sequence(1, 20000), array_repeat(1, 20000)")
                        .mayGiveUp())
                .isFalse();
        engines.giveUp("SELECT size(sequence(0, 1000000))", "SELECT size(array_repeat(1, 1000001))");
    }

    @Test
    void datesStepByDaysOrMonths() {
        engines.agreeOn("sequence(a, b)", DATES, DATES);
        for (String step : List.of("7 DAY", "1 MONTH", "-1 MONTH")) {
            engines.agreeOn("sequence(a, b, INTERVAL " + step + ")", DATES, DATES);
        }
    }

    @Test
    void timestampsKeepTheirMicroseconds() {
        String[] times = {
            "2021-01-31 00:00:00.000001", "2021-03-13 23:00:00", "2021-03-31 00:00:00.000002", "2021-03-31 00:00:00"
        };
        Input local = Input.quoted("TIMESTAMP_NTZ", times);
        Input instants = Input.quoted("TIMESTAMP", times);
        assertThat(engines.agreeOrGiveUpOn("sequence(a, b)", local, local))
                .containsExactly("[2021-03-31T00:00:00Z, 2021-01-31T00:00:00.000001Z]");
        engines.agreeOn("sequence(a, b, INTERVAL 1 MONTH)", local, local);
        engines.agreeOn("sequence(a, b, INTERVAL 12 HOUR)", instants, instants);
        Engines.ansi(true).given("SET TIME ZONE 'UTC'").agreeOn("sequence(a, b, INTERVAL 1 MONTH)", instants, instants);
    }

    @Test
    void stepsThatDependOnTheZoneAreRefused() {
        engines.refuse("SELECT sequence(TIMESTAMP '2021-03-13', TIMESTAMP '2021-03-15')", "this step");
        engines.refuse("SELECT sequence(DATE '2021-03-13', DATE '2021-03-15', INTERVAL 36 HOUR)", "this step");
        Engines.ansi(true)
                .given("SET TIME ZONE 'America/Sao_Paulo'")
                .refuse("SELECT sequence(DATE '2018-11-04', DATE '2018-12-04', INTERVAL 1 MONTH)", "this step");
    }
}
