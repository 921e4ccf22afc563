package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Definition.Refresh.DEMAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Meters;
import dev.roundhouse.spark.cache.model.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RefresherTest {
    private static final String TOTALS = "SELECT p, sum(n) AS total FROM t GROUP BY p";

    private final SparkSession spark = TestingSpark.lakeSession();

    @BeforeEach
    void createTable() {
        spark.sql(
                "CREATE TABLE t USING iceberg PARTITIONED BY (p) AS SELECT * FROM VALUES (1, 10), (2, 20), (NULL, 30) AS rows(p, n)");
    }

    @Test
    void unchangedSourcesKeepTheVersion() {
        TestingCache cache = TestingCache.defined(spark, DEMAND, TOTALS, "p");
        assertThat(cache.staleness()).contains("it has not been built");
        assertThat(cache.after()).isEqualTo(new Refreshed(3, 3, 0, List.of()));
        Version first = cache.version();
        assertThat(cache.refresh(Scope.CHANGED))
                .isEqualTo(new Refreshed(3, 0, 3, List.of("The sources have not changed.")));
        assertThat(cache.version()).isEqualTo(first);
        assertThat(cache.refresh(Scope.FULL)).isEqualTo(new Refreshed(3, 3, 0, List.of()));
        assertThat(cache.version().files()).doesNotContainAnyElementsOf(first.files());
    }

    @Test
    void aKeyThatIsDeclaredLaterIsChecked() {
        spark.sql("CREATE TABLE d USING iceberg AS SELECT * FROM VALUES (10), (20) AS rows(k)");
        TestingCache cache = TestingCache.built(spark, "SELECT p, count(*) FROM t JOIN d ON n = k GROUP BY p");
        Version first = cache.version();
        spark.sql("ALTER TABLE d ADD PRIMARY KEY (k)");
        spark.sql("ALTER TABLE t ADD CONSTRAINT to_d FOREIGN KEY (n) REFERENCES d (k)");
        assertThat(cache.refresh(Scope.CHANGED).notes()).anyMatch(note -> note.contains("to_d does not hold"));
        assertThat(cache.version().keys()).hasSize(1);
        assertThat(cache.version().files()).isEqualTo(first.files());
    }

    @Test
    void aKeyIsCheckedAgainAfterEachChange() {
        spark.sql("CREATE TABLE d USING iceberg AS SELECT * FROM VALUES (10), (20), (30) AS rows(k)");
        spark.sql("ALTER TABLE d ADD PRIMARY KEY (k)");
        spark.sql("ALTER TABLE t ADD FOREIGN KEY (n) REFERENCES d (k)");
        TestingCache cache = TestingCache.built(spark, "SELECT p, count(*) FROM t JOIN d ON n = k GROUP BY p", "p");
        List<Boolean> held = Stream.of(
                        "INSERT INTO t VALUES (1, 20)",
                        "INSERT INTO t VALUES (7, 70)",
                        "INSERT INTO t VALUES (1, 10)",
                        "DELETE FROM t WHERE p = 7",
                        "DELETE FROM t WHERE p = 2",
                        "DELETE FROM d WHERE k = 30")
                .map(write -> {
                    spark.sql(write);
                    cache.refresh(Scope.CHANGED);
                    return cache.version().keys().getFirst().violation() == null;
                })
                .toList();
        assertThat(held).containsExactly(true, false, false, true, true, false);
    }

    @Test
    void aNamedPartitionIsRecomputedWithAllThatChanged() {
        TestingCache cache = TestingCache.built(spark, TOTALS, "p");
        assertThat(cache.refresh(Scope.partition(Collections.singletonMap("P", null))))
                .isEqualTo(new Refreshed(3, 1, 2, List.of()));
        spark.sql("INSERT INTO t VALUES (2, 5)");
        assertThat(cache.refresh(Scope.partition(Map.of("p", "01"))))
                .isEqualTo(new Refreshed(3, 2, 1, List.of("What has changed in the sources is recomputed too.")));
        cache.assertRight();

        assertThatThrownBy(() -> cache.refresh(Scope.partition(Map.of("total", "1"))))
                .hasMessageContaining("is not partitioned by total");
        assertThatThrownBy(() -> cache.refresh(Scope.partition(Map.of("p", "x"))))
                .hasMessage("'x' is not a value of p, whose type is INT.");
    }

    @Test
    void aRedefinedViewIsBuiltInFull() {
        String view = "spark_catalog." + spark.catalog().currentDatabase() + ".v";
        spark.sql("CREATE VIEW " + view + " AS SELECT * FROM t");
        TestingCache cache = TestingCache.built(spark, "SELECT * FROM " + view, "p");
        spark.sql("CREATE OR REPLACE VIEW " + view + " AS SELECT * FROM t WHERE n > 10");
        assertThat(cache.staleness()).get().asString().contains("redefined");
        cache.assertBuildsInFull("redefined");
        spark.sql("DROP VIEW " + view);
        assertThat(cache.staleness()).get().asString().contains("no longer works");
    }

    @Test
    void aLostFileIsBuiltAgain() throws IOException {
        TestingCache cache = TestingCache.built(spark, TOTALS, "p");
        Files.delete(Path.of(
                cache.store().dataFolder(cache.definition()).toUri().getPath(),
                cache.version().files().getLast().path()));
        cache.assertBuildsInFull("missing");
    }

    @Test
    void aFailureLeavesTheLastVersion() {
        TestingCache cache = TestingCache.built(spark, "SELECT p, sum(100 DIV n) FROM t GROUP BY p", "p");
        Version first = cache.version();
        assertThatThrownBy(() -> cache.after("INSERT INTO t VALUES (1, 0)")).hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(cache.version()).isEqualTo(first);
        assertThat(cache.staleness()).get().asString().contains("has changed");
        assertThat(Meters.of(cache.definition()).failedRefreshes).hasValue(1);

        cache.store().drop(cache.definition());
        assertThatThrownBy(() -> cache.refresh(Scope.CHANGED))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("was dropped");
    }

    @Test
    void aBuildWhoseFilesAreReplacedStartsAgain() {
        SparkSession files = TestingSpark.session();
        files.sql("CREATE TABLE t USING parquet AS SELECT 1 AS p, 1 AS n");
        SparkSession writer = files.cloneSession();
        Runnable overwrite = () -> writer.sql("INSERT OVERWRITE t VALUES (2, 2)");
        TestingCache cache = TestingCache.defined(files, DEMAND, TOTALS, "p");
        cache.whileBuilding(3, overwrite);
        assertThatThrownBy(() -> cache.refresh(Scope.CHANGED)).hasMessageContaining("kept changing");
        assertThat(cache.version()).isNull();
        cache.whileBuilding(1, overwrite);
        cache.after();
    }

    @Test
    void aCancelledRefreshIsNoFailureAndNoFullBuild() {
        TestingCache cache = TestingCache.built(spark, TOTALS, "p");
        spark.sql("INSERT INTO t VALUES (2, 5)");
        spark.sparkContext().setJobGroup("cancelled", "", false);
        try {
            spark.sparkContext().cancelJobGroupAndFutureJobs("cancelled");
            assertThatThrownBy(() -> cache.refresh(Scope.CHANGED)).hasMessageContaining("cancelled");
        } finally {
            spark.sparkContext().clearJobGroup();
        }
        assertThat(Meters.of(cache.definition()).failedRefreshes).hasValue(0);
    }

    @Test
    void refreshesOfOneCacheTakeTurns() {
        TestingCache cache = TestingCache.defined(spark, DEMAND, TOTALS, "p");
        List<CompletableFuture<Refreshed>> racing = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> cache.refresh(Scope.CHANGED), task -> new Thread(task).start()))
                .limit(3)
                .toList();
        assertThat(racing).map(refresh -> refresh.join().recomputed()).containsExactlyInAnyOrder(3, 0, 0);
    }
}
