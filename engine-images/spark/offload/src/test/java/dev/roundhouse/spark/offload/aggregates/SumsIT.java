package dev.roundhouse.spark.offload.aggregates;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SumsIT {
    private static final Input MONTHS = Input.of(
            "INTERVAL YEAR TO MONTH", "INTERVAL '1' MONTH", "INTERVAL '-4' MONTH", "INTERVAL '2147483647' MONTH");

    private final Engines ansi = Engines.ansi(true).given(Samples.STAFF);
    private final Engines legacy = Engines.ansi(false);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Sums.FAMILY);
    }

    @Test
    void numbersThatCannotOverflow() {
        for (Input input : List.of(Input.TINYINT, Input.INT, Input.FLOAT, Input.DOUBLE, Input.DECIMAL)) {
            ansi.agree(
                    Samples.byPair("sum(v), try_sum(v), avg(v), try_avg(v), sum(DISTINCT v), avg(DISTINCT v)", input));
        }
        ansi.agree("SELECT team, regr_avgx(pay, id), regr_avgy(pay, id) FROM staff GROUP BY team");
    }

    @Test
    void longsWrapAroundFailOrGiveNull() {
        legacy.agree(
                Samples.byPair("sum(v), try_sum(v), avg(v), sum(DISTINCT v)", Input.BIGINT),
                "SELECT sum(9223372036854775807 - id), sum(id - 9223372036854775807) FROM range(7)");
        ansi.agree("SELECT sum(v), avg(DISTINCT v) FROM VALUES 9007199254740992, 9007199254740993, 1, NULL AS t(v)");
        ansi.bothFail(
                Samples.byPair("sum(v)", Input.BIGINT),
                "SELECT sum(v) OVER (PARTITION BY g) FROM " + Samples.pairs(Input.BIGINT));
        ansi.giveUp("SELECT try_sum(v) FROM VALUES 9223372036854775807, 1, -1 AS t(v)");
    }

    @Test
    void wideDecimalsFailOrGiveNull() {
        String nines = "9".repeat(38);
        legacy.agree(
                Samples.byPair("sum(v)", Input.WIDE_DECIMAL),
                Samples.byPair(
                        "sum(v)", Input.quoted("DECIMAL(38,0)", nines, "-" + nines, "1", "-5" + "0".repeat(36) + "1")),
                Samples.byPair(
                        "sum(v)", Input.quoted("DECIMAL(38,38)", "0." + nines, "-0.5", "1E-38", "0.0000000001")));
        ansi.agree(Samples.byPair("try_sum(v)", Input.WIDE_DECIMAL));
        ansi.bothFail(Samples.byPair("sum(v)", Input.WIDE_DECIMAL));
        legacy.giveUp(
                Samples.byPair("sum(DISTINCT v)", Input.WIDE_DECIMAL), Samples.byPair("avg(v)", Input.WIDE_DECIMAL));
    }

    @Test
    void averagesOfDecimalsRoundAlike() {
        String averages = Stream.of("7,2", "11,0", "11,11", "12,0", "12,2", "17,2", "24,10", "28,2", "38,6", "38,36")
                .map(type -> "avg(CAST((id * id * 7919 %% 1999 - 999) / 1000.0 AS DECIMAL(%s)))".formatted(type))
                .collect(Collectors.joining(", "));
        String query =
                "SELECT " + averages + " FROM range(3000) GROUP BY CAST(id / 32 AS INT), id < 1000 AND id % 3 = 0";
        ansi.agree(query, Samples.byPair("avg(v), sum(v)", Input.quoted("DECIMAL(18,0)", "9".repeat(18), "-1")));
    }

    @Test
    void intervalsNeverWrapAround() {
        ansi.agree(
                Samples.byPair("try_sum(v), try_avg(v)", MONTHS),
                Samples.byPair(
                        "sum(v), avg(v)",
                        Input.of("INTERVAL SECOND", "INTERVAL '0.000001' SECOND", "INTERVAL '-2' SECOND")));
        legacy.bothFail(Samples.byPair("sum(v)", MONTHS), Samples.byPair("avg(v)", MONTHS));
    }

    @Test
    void floatingPointSumsAreNotTestedForEquality() {
        String totals = "WITH r AS (SELECT team, sum(score) AS s, sum(pay) AS p FROM staff GROUP BY team) ";
        for (String query : List.of(
                "SELECT team FROM r WHERE s = (SELECT max(s) FROM r)",
                "SELECT team FROM r WHERE s >= (SELECT max(s) FROM r)",
                "SELECT team FROM r WHERE s IN (SELECT s FROM r)",
                "SELECT 1 FROM r JOIN (SELECT 1D AS s UNION ALL SELECT s FROM r) USING (s)",
                "SELECT s FROM r UNION SELECT s FROM r",
                "SELECT s FROM r EXCEPT SELECT s * 1 FROM r")) {
            ansi.refuse(totals + query, "floating-point sums");
        }
        ansi.agree(totals + "SELECT team FROM r WHERE p = (SELECT max(p) FROM r) AND s > (SELECT sum(s) / 9 FROM r)");
    }
}
