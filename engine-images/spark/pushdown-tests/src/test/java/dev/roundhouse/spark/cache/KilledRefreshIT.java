package dev.roundhouse.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.pushdown.fixture.TestingSpark;
import dev.roundhouse.spark.testing.SparkLaunch;
import dev.roundhouse.spark.testing.SparkProcess;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** A real driver dies while it writes a cache's files. The Spark of this JVM is the driver that is left. */
class KilledRefreshIT {
    private static final int FIRST_DAYS = 5;
    /** Each is a file, so that writing lasts far longer than noticing it. */
    private static final int ADDED_DAYS = 150;

    private final Lakehouse lake = new Lakehouse();
    private final String sales = lake.iceberg("sales");
    private final String byDay = "SELECT day, count(*) AS n, sum(amount) AS total FROM " + sales + " GROUP BY day";

    @Test
    void leavesTheLastVersionWholeAndEveryAnswerRight() throws Exception {
        SparkSession session = lake.session();
        long built;
        try (SparkProcess driver = launch()) {
            session.sql("CREATE TABLE " + sales + " USING iceberg AS " + rows(FIRST_DAYS));
            session.sql(
                    "CACHE TABLE lake.%s.daily USING parquet PARTITIONED BY (day) AS %s".formatted(lake.schema, byDay));
            built = snapshot(session);
            session.sql("INSERT INTO " + sales + " " + rows(ADDED_DAYS));
            killWhileRefreshing(driver.awaitStarted());
        }
        long changed = snapshot(session);

        assertThat(files()).as("files of the killed refresh").isStrictlyBetween(FIRST_DAYS, FIRST_DAYS + ADDED_DAYS);
        assertThat(session.sql("SHOW CACHES").count()).isOne();
        assertThat(lake.miss(session, byDay).rows()).hasSize(ADDED_DAYS);
        setSnapshot(session, built);
        assertThat(lake.hit(session, byDay).rows()).hasSize(FIRST_DAYS);
        setSnapshot(session, changed);
        session.sql("REFRESH CACHE " + lake.iceberg("daily"));
        assertThat(lake.hit(session, byDay).rows()).hasSize(ADDED_DAYS);
    }

    private void killWhileRefreshing(SparkProcess driver) {
        try (ExecutorService client = Executors.newSingleThreadExecutor()) {
            Future<Boolean> refresh = client.submit(() -> refresh(driver));
            try {
                await().atMost(Duration.ofMinutes(3))
                        .pollInterval(Duration.ofMillis(10))
                        .ignoreException(UncheckedIOException.class)
                        .until(() -> refresh.isDone() || files() > FIRST_DAYS + 2);
                assertThat(refresh).isNotDone();
                driver.kill();
            } finally {
                // Trino's client would go on asking for minutes.
                refresh.cancel(true);
            }
        }
    }

    private boolean refresh(SparkProcess driver) throws SQLException {
        try (Connection connection = driver.connect("ann");
                Statement statement = connection.createStatement()) {
            return statement.execute("REFRESH CACHE " + lake.iceberg("daily"));
        }
    }

    private SparkProcess launch() {
        var catalog = SparkLaunch.icebergCatalog("lake", TestingSpark.path("lake"));
        return SparkProcess.builder()
                .settings(new SparkSettings(1, List.of(catalog), List.of(), SqlSpec.DEFAULT, false, AuditSettings.NONE))
                .property(Settings.LOCATION, lake.location.toString())
                .launch();
    }

    private int files() {
        return Lakehouse.parquetFiles(lake.location).size();
    }

    private long snapshot(SparkSession session) {
        return session.sql("SELECT snapshot_id FROM " + sales + ".refs").first().getLong(0);
    }

    private void setSnapshot(SparkSession session, long id) {
        session.sql("CALL lake.system.set_current_snapshot('%s', %d)".formatted(sales, id));
    }

    private static String rows(int days) {
        return "SELECT int(id %% %d) AS day, id AS amount FROM range(0, 3000, 1, 1)".formatted(days);
    }
}
