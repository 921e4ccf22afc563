package dev.roundhouse.spark.offload.aggregates;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class PercentilesIT {
    private final Engines engines = Engines.ansi(false).given(Samples.STAFF);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Percentiles.FAMILY);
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
