package dev.roundhouse.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.pushdown.fixture.Run;
import dev.roundhouse.spark.pushdown.fixture.TestingSpark;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Caches that are built, refreshed and hit with pushdown or Comet on, against Spark with neither and no cache. */
class AcceleratorsIT {
    private static final String MEASURES =
            "count(*) AS n, sum(price) AS total, avg(amount) AS mean, max(weight) AS heaviest";

    private final Lakehouse lake = new Lakehouse();

    @ParameterizedTest(name = "pushdown {0}, Comet {1}, {2}")
    @CsvSource({"true, false, parquet", "false, true, parquet", "true, true, parquet", "true, true, orc"})
    void buildsRefreshesAndHits(boolean pushdown, boolean comet, String format) {
        SparkSession session = lake.enter(pushdown ? TestingSpark.pushing() : TestingSpark.plain());
        if (comet) {
            TestingSpark.withComet(session);
        }
        String shops = lake.iceberg("shops");
        String joined = " FROM sales JOIN " + shops + " USING (shop) ";
        lake.session().sql("CREATE TABLE sales USING parquet PARTITIONED BY (day) AS " + sales("int(id % 3)"));
        lake.session()
                .sql(
                        "CREATE TABLE " + shops
                                + " USING iceberg AS SELECT int(id) AS shop, nullif(concat('r', id % 3), 'r0') AS region FROM range(7)");
        lake.session()
                .sql(
                        "CREATE TABLE kinds USING parquet AS SELECT int(id) AS kind, concat('k', id % 2) AS label FROM range(5)");
        session.sql(
                "CACHE TABLE flat USING %s PARTITIONED BY (day) ZORDER BY (amount, region) AS SELECT day, region, amount, kind, sold %s WHERE amount > 2"
                        .formatted(format, joined));
        session.sql(
                "CACHE TABLE cubed USING %s PARTITIONED BY (day) AS SELECT day, region, kind, %s %s GROUP BY day, CUBE (region, kind)"
                        .formatted(format, MEASURES, joined));
        String rollUp = "SELECT region, " + MEASURES + joined + "WHERE day > 0 GROUP BY region";
        String rows = "SELECT region, amount, sold" + joined + "WHERE amount BETWEEN 10 AND 12 AND kind = 1";
        String more =
                "SELECT label, " + MEASURES + joined + "JOIN kinds USING (kind) WHERE label > 'k0' GROUP BY label";

        lake.hit(session, rollUp);
        lake.hit(session, rows);
        Run mixed = lake.hit(session, more);
        session.sql("INSERT INTO sales " + sales("3"));
        Run stale = lake.miss(session, rollUp);
        session.sql("REFRESH CACHE flat");
        session.sql("REFRESH CACHE cubed");
        lake.hit(session, rollUp);
        lake.hit(session, rows);

        assertThat(stale.tasksPushed() > 0).as(stale::explain).isEqualTo(pushdown);
        assertThat(mixed.tasksPushed() > 0).as(mixed::explain).isEqualTo(pushdown);

        // They take the scan of a cache itself only if it is large, and in Parquet.
        session.conf().set(Settings.SMALL_SCAN_ROWS, 0);
        Run filtered = lake.hit(session, rows);
        Run whole = lake.hit(session, "SELECT region, amount, sold" + joined + "WHERE amount > 2");
        lake.hit(session, rollUp);
        if (format.equals("parquet")) {
            assertThat(filtered.tasksPushed() > 0).as(filtered::explain).isEqualTo(pushdown);
            assertThat(whole.explain().contains("CometNativeScan"))
                    .as(whole::explain)
                    .isEqualTo(comet);
        }
    }

    private static String sales(String day) {
        return """
                SELECT int(id %% 8) AS shop, int(id %% 5) AS kind, nullif(int(id %% 31), 0) AS amount, cast(id / 7 AS decimal(9, 2)) AS price,
                    sqrt(id) AS weight, timestamp_seconds(id * 600) AS sold, %s AS day
                FROM range(0, 3000, 1, 1)""".formatted(day);
    }
}
