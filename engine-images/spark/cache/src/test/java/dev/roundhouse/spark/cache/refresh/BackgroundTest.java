package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Definition.Refresh.COMMIT;
import static dev.roundhouse.spark.cache.model.Definition.Refresh.DEMAND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.Meters;
import dev.roundhouse.spark.cache.model.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackgroundTest {
    private SparkSession spark = TestingSpark.lakeSession();

    @Test
    void followsEachKindOfWriteToIceberg() throws Exception {
        spark.sql("CREATE TABLE t USING iceberg AS SELECT 1L AS id");
        String name = spark.catalog().currentDatabase() + ".t";
        long first = spark.sql("SELECT snapshot_id FROM lake." + name + ".snapshots")
                .first()
                .getLong(0);
        TestingCache cache = onCommit("SELECT * FROM t");
        assertFollows(
                cache,
                "INSERT INTO t VALUES (2)",
                "UPDATE t SET id = 3 WHERE id = 2",
                "MERGE INTO t USING (SELECT * FROM range(2)) s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT *",
                "DELETE FROM t WHERE id = 0",
                "CALL lake.system.set_current_snapshot('%s', %dL)".formatted(name, first),
                "TRUNCATE TABLE t",
                "REPLACE TABLE t USING iceberg AS SELECT 5L AS id");
        spark.range(2).writeTo("t").append();
        assertCaughtUp(cache);
        spark.sql("DROP TABLE t");
        assertFollows(cache, "CREATE TABLE t USING iceberg AS SELECT 6L AS id");
        cache.assertRight();
    }

    @Test
    void followsEachKindOfWriteToFiles(@TempDir Path folder) {
        spark = TestingSpark.session();
        spark.sql("CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, id AS p FROM range(0, 3, 1, 1)");
        TestingCache cache = onCommit("SELECT * FROM t");
        assertFollows(
                cache,
                "INSERT INTO t VALUES (2, 2)",
                "ALTER TABLE t PARTITION (p = 2) RENAME TO PARTITION (p = 7)",
                "ALTER TABLE t DROP PARTITION (p = 7)",
                "TRUNCATE TABLE t");
        spark.range(1).write().mode("overwrite").saveAsTable("t");
        assertCaughtUp(cache);

        spark.range(1).write().mode("append").parquet(folder.toString());
        TestingCache ofPath = onCommit("SELECT * FROM parquet.`" + folder + "`");
        spark.range(1).write().mode("append").parquet(folder.toString());
        assertCaughtUp(ofPath);
        ofPath.assertRight();
    }

    @Test
    void followsAWriteByAnotherName() {
        spark.sql("CREATE TABLE t USING iceberg AS SELECT 1L AS id");
        String schema = spark.catalog().currentDatabase();
        TestingCache cache = onCommit("SELECT * FROM t");

        assertFollows(cache, "INSERT INTO lake." + schema + ".t.branch_main VALUES (2)");
        spark.conf().set("spark.sql.catalog.default_iceberg", "org.apache.iceberg.spark.SparkCatalog");
        spark.conf().set("spark.sql.catalog.default_iceberg.type", "hadoop");
        spark.conf()
                .set(
                        "spark.sql.catalog.default_iceberg.warehouse",
                        TestingSpark.path("lake").toString());
        assertFollows(cache, "INSERT INTO default_iceberg." + schema + ".t VALUES (3)");
        spark.range(1)
                .write()
                .format("iceberg")
                .mode("append")
                .save(TestingSpark.path("lake/" + schema + "/t").toString());
        assertCaughtUp(cache);
    }

    @Test
    void followsATableThatTakesItsSourcesName() {
        spark = TestingSpark.session();
        spark.sql("CREATE TABLE t USING parquet AS SELECT 1 AS id");
        spark.sql("CREATE TABLE next USING parquet AS SELECT 2 AS id");
        String schema = spark.catalog().currentDatabase();
        TestingCache cache = onCommit("SELECT * FROM t");
        spark.sql("DROP TABLE t");
        spark.sql("USE default");

        assertFollows(cache, "ALTER TABLE " + schema + ".next RENAME TO t");
    }

    @Test
    void followsAStream(@TempDir Path folder) throws Exception {
        spark.sql("CREATE TABLE t (id BIGINT) USING iceberg");
        spark.range(2).write().parquet(folder + "/in");
        TestingCache cache = onCommit("SELECT * FROM t");
        spark.readStream()
                .schema("id BIGINT")
                .parquet(folder + "/in")
                .writeStream()
                .trigger(Trigger.AvailableNow())
                .option("checkpointLocation", folder + "/progress")
                .toTable("t")
                .awaitTermination();
        assertCaughtUp(cache);
        assertThat(cache.version().files()).isNotEmpty();
    }

    @Test
    void followsAWriteDuringTheFirstBuild() {
        spark.sql("CREATE TABLE t USING iceberg AS SELECT 1 AS id");
        TestingCache cache = TestingCache.defined(spark, COMMIT, "SELECT * FROM t");
        String table = "lake." + spark.catalog().currentDatabase() + ".t";
        SparkSession writer = spark.cloneSession();
        cache.whileBuilding(1, () -> {
            writer.sql("INSERT INTO " + table + " VALUES (2)");
            Background.awaitIdle(writer);
        });
        assertThat(cache.refresh(Scope.CHANGED).rows()).isOne();
        Background.awaitIdle(spark);
        cache.assertRight();
    }

    @Test
    void leavesOtherCachesAlone() {
        spark.sql("CREATE TABLE t USING iceberg AS SELECT 1 AS id");
        TestingCache onDemand = TestingCache.built(spark, "SELECT * FROM t");
        TestingCache unbuilt = TestingCache.defined(spark, COMMIT, "SELECT * FROM t");
        spark.sql("INSERT INTO t VALUES (2)");
        Background.awaitIdle(spark);
        assertThat(onDemand.staleness()).isPresent();
        assertThat(unbuilt.version()).isNull();
    }

    @Test
    void outlivesTheWritersJobGroupAndAFailure() {
        spark.sql("CREATE TABLE t USING iceberg AS SELECT 1 AS id");
        TestingCache cache = onCommit("SELECT 1 DIV id AS part FROM t");
        spark.sparkContext().setJobGroup("writer", "", true);
        try {
            spark.sql("INSERT INTO t VALUES (0)");
            spark.sparkContext().cancelJobGroupAndFutureJobs("writer");
        } finally {
            spark.sparkContext().clearJobGroup();
        }
        Background.awaitIdle(spark);
        assertThat(Background.lastError(cache.definition()).map(Background.Failure::message))
                .get()
                .asString()
                .contains("DIVIDE_BY_ZERO");
        assertFollows(cache, "DELETE FROM t WHERE id = 0");
        assertThat(Background.lastError(cache.definition())).isEmpty();
    }

    @Test
    void aFirstBuildThatFailedIsNotTriedAgainAtOnce() {
        spark.sql("CREATE TABLE t USING iceberg AS SELECT 0 AS id");
        TestingCache working = TestingCache.defined(spark, DEMAND, "SELECT * FROM t");
        TestingCache failing = TestingCache.defined(spark, DEMAND, "SELECT 1 DIV id AS part FROM t");
        for (int i = 0; i < 2; i++) {
            Background.request(spark, failing.store(), failing.definition());
            Background.request(spark, working.store(), working.definition());
            Background.awaitIdle(spark);
        }
        working.assertRight();
        assertThat(Meters.of(working.definition()).refreshes).hasValue(1);
        assertThat(Meters.of(failing.definition()).failedRefreshes).hasValue(1);
        assertThat(Background.pending()).isZero();
    }

    @Test
    void workThatWaitsIsDoneOnce() throws InterruptedException {
        Worker worker = new Worker();
        Semaphore started = new Semaphore(0);
        Semaphore gate = new Semaphore(0);
        List<String> done = new CopyOnWriteArrayList<>();
        worker.submit("a", () -> {
            started.release();
            gate.acquireUninterruptibly();
            done.add("running");
        });
        started.acquire();
        worker.submit("a", () -> done.add("overtaken"));
        worker.submit("b", () -> done.add("other"));
        worker.submit("a", () -> done.add("latest"));
        assertThat(worker.pending()).isEqualTo(3);
        gate.release();
        worker.awaitIdle();
        assertThat(done).containsExactly("running", "latest", "other");
    }

    private TestingCache onCommit(String query) {
        TestingCache cache = TestingCache.defined(spark, COMMIT, query);
        Background.awaitIdle(spark);
        cache.refresh(Scope.CHANGED);
        return cache;
    }

    private void assertFollows(TestingCache cache, String... statements) {
        for (String statement : statements) {
            Version before = cache.version();
            spark.sql(statement);
            Background.awaitIdle(spark);
            assertThat(cache.staleness()).as(statement).isEmpty();
            assertThat(cache.version()).as(statement).isNotEqualTo(before);
        }
    }

    private void assertCaughtUp(TestingCache cache) {
        Background.awaitIdle(spark);
        assertThat(cache.staleness()).isEmpty();
    }
}
