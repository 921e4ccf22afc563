package dev.roundhouse.spark.cache;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;

class RunningQueryIT {
    private static final CompletableFuture<Void> STARTED = new CompletableFuture<>();
    private static final CompletableFuture<Void> RELEASED = new CompletableFuture<>();

    private final Lakehouse lake = new Lakehouse();

    @Test
    void keepsItsFilesAcrossARefreshAndADrop() throws Exception {
        SparkSession session = lake.session();
        String sales = lake.iceberg("sales");
        String byDay = "SELECT day, sum(amount) AS total FROM " + sales + " GROUP BY day";
        String create = "CACHE TABLE daily USING parquet PARTITIONED BY (day) AS " + byDay;
        session.sql("CREATE TABLE " + sales + " USING iceberg AS SELECT id % 8 AS day, id AS amount FROM range(80)");
        session.sql(create);
        List<String> before = lake.truth(byDay);
        // One task opens the eight files in turn, and is held at the first.
        Dataset<Row> query = lake.session().sql(byDay);
        JavaRDD<String> held =
                query.queryExecution().toRdd().toJavaRDD().coalesce(1).map(RunningQueryIT::hold);
        assertThat(Lakehouse.isHit(query)).isTrue();

        Future<List<String>> running = held.collectAsync();
        try {
            await().atMost(2, MINUTES).until(() -> STARTED.isDone() || running.isDone());
            session.sql("UPDATE " + sales + " SET amount = amount + 1");
            session.sql("REFRESH CACHE daily");
            assertThat(lake.hit(session, byDay).outcome()).doesNotContainAnyElementsOf(before);
            session.sql("DROP CACHE daily");
            lake.miss(session, byDay);
            session.sql(create);
            assertThat(running).isNotDone();
        } finally {
            RELEASED.complete(null);
        }

        assertThat(running.get(2, MINUTES)).containsExactlyInAnyOrderElementsOf(before);
    }

    private static String hold(InternalRow row) {
        STARTED.complete(null);
        RELEASED.join();
        return "[%d,%d]".formatted(row.getLong(0), row.getLong(1));
    }
}
