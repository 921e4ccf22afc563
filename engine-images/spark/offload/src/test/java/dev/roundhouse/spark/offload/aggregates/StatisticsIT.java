package dev.roundhouse.spark.offload.aggregates;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class StatisticsIT {
    private static final String ONE = "variance(v), var_pop(v), stddev(v), stddev_pop(v), skewness(v), kurtosis(v)";

    private final Engines engines = Engines.ansi(false).given(Samples.STAFF);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Moments.FAMILY, Percentiles.FAMILY);
    }

    @Test
    void momentsAgreeToTheLastBit() {
        engines.agree(
                "SELECT " + ONE + " FROM (SELECT id % 7 AS g, id * id / 13 AS v FROM range(200)) GROUP BY g",
                Samples.byPair(ONE, Input.DOUBLE),
                """
                SELECT covar_samp(id, score), covar_pop(id, score), corr(pay, score), regr_r2(pay, id), regr_slope(pay, id),
                  regr_intercept(score, id), regr_sxy(pay, id), regr_sxx(pay, id), regr_syy(pay, id)
                FROM staff GROUP BY team""",
                "SELECT stddev(pay), stddev(1), stddev(NULL), var_pop(pay) FILTER (WHERE id < 0) FROM staff",
                "SELECT id, stddev(score) OVER (ORDER BY id ROWS 2 PRECEDING), corr(id, pay) OVER (ORDER BY id) FROM staff");
    }

    @Test
    void partialResultsMerge() {
        // The last bits depend on which part comes first.
        String parts = Stream.of("2", "6", "NULL")
                .map(value -> "SELECT id % 3 AS g, id * 0 + " + value + " AS v FROM range(12)")
                .collect(Collectors.joining(" UNION ALL "));
        engines.agree(
                "SELECT g, round(var_pop(v), 9), round(kurtosis(v), 9) FROM (" + parts + ") GROUP BY g",
                "SELECT id, (SELECT var_pop(b.id) FROM staff b WHERE b.id = a.pay) FROM staff a");
    }

    @Test
    void distinctIsLeftToSpark() {
        engines.refuse("SELECT stddev(DISTINCT pay) FROM staff", "DISTINCT");
        engines.refuse("SELECT stddev(pay), count(DISTINCT site) FROM staff", "DISTINCT");
    }

    @Test
    void correlationWithAConstantFailsInAnsiMode() {
        Engines.ansi(true).bothFail("SELECT corr(id, 1) FROM range(3)");
    }

    @Test
    void percentiles() {
        String all = "median(v), percentile(v, array(0, 0.3, 1)), percentile_cont(0.1) WITHIN GROUP (ORDER BY v DESC),"
                + " percentile_disc(0) WITHIN GROUP (ORDER BY v), percentile_disc(0.6) WITHIN GROUP (ORDER BY v DESC)";
        engines.agree(
                Samples.byPair(all, Input.BIGINT),
                Samples.byPair(all, Input.DECIMAL),
                Samples.byPair(all, Input.quoted("FLOAT", "0", "0.1", "-2.5", "NaN", "Infinity", "-Infinity")),
                "SELECT median(DISTINCT pay), percentile(score, 0.37), median(id) FILTER (WHERE id < 0) FROM staff",
                "SELECT id, median(pay) OVER (PARTITION BY team) FROM staff");
        engines.giveUp(Samples.byPair("median(v)", Input.DOUBLE));
    }
}
