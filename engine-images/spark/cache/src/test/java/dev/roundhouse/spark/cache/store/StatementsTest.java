package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.store.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;

class StatementsTest {
    private static final String JOIN = "SELECT shop FROM facts JOIN shops ON shop = id WHERE part = 'a'";

    private final SparkSession spark = TestingSpark.lakeSession();

    @Test
    void sessionsWithOneLocationShareAStore() {
        SparkSession other = TestingSpark.session();
        assertThat(CacheStore.required(other)).isNotSameAs(CacheStore.required(spark));

        other.conf().set(Settings.LOCATION, spark.conf().get(Settings.LOCATION) + "/");
        assertThat(CacheStore.required(other)).isSameAs(CacheStore.required(spark));

        other.conf().set(Settings.LOCATION, "s3a:");
        assertRefused(() -> CacheStore.of(other), INVALID, Settings.LOCATION + " is not a path");

        other.conf().unset(Settings.LOCATION);
        assertRefused(() -> CacheStore.required(other), INVALID, "Set " + Settings.LOCATION);
    }

    @Test
    void aCacheThatHasLostAFileIsStaleAndPassedOverUntilARefresh() throws IOException {
        spark.sql("CREATE TABLE t USING iceberg AS SELECT * FROM VALUES (1, 'a'), (2, 'b') AS t(id, part)");
        spark.sql("CACHE TABLE c USING parquet PARTITIONED BY (part) AS SELECT id, part FROM t");
        CacheStore store = CacheStore.required(spark);
        Cache cache = store.list().getFirst();
        Files.delete(Path.of(store.dataFolder(cache.definition()).toUri())
                .resolve(cache.version().files().getLast().path()));

        assertThat(first("SHOW CACHES")).contains(" stale ");
        assertThat(first("SELECT sum(id) FROM t")).isEqualTo("3");

        assertThat(first("REFRESH CACHE c")).contains("files of the cache are missing");
        assertThat(first("EXPLAIN SELECT sum(id) FROM t")).contains("Used ");
    }

    @Test
    void aBuildGoesOnWithoutKeysThatCannotBeRead() throws IOException {
        declareKeys();
        var storage = new TestingStorage(Path.of(spark.conf().get(Settings.LOCATION)));
        Path entry = storage.files("keys").getLast();
        Path damaged = Files.writeString(
                entry.resolveSibling(entry.getFileName().toString().replace("s.0", "s.1")), "?");

        assertThat(first("CACHE TABLE c USING parquet AS " + JOIN)).contains("built 1", "No key", "is damaged");
        assertThat(first("EXPLAIN " + JOIN)).contains("Used ");

        Files.delete(damaged);
        spark.sql("REFRESH CACHE c");
        assertThat(CacheStore.required(spark).list().getFirst().version().keys())
                .hasSize(1);
    }

    @Test
    void aBuildGoesOnWithoutKeysWhoseCheckFailsOutsideItsRows() throws IOException {
        declareKeys();
        Files.delete(Path.of(first("SELECT _file FROM facts WHERE part = 'b'")));

        assertThat(first("CACHE TABLE c USING parquet AS " + JOIN)).contains("built 1", "No key is relied on");
    }

    private void declareKeys() {
        spark.sql("CREATE TABLE shops USING iceberg AS SELECT 1 AS id");
        spark.sql("CREATE TABLE facts USING iceberg PARTITIONED BY (part)"
                + " AS SELECT * FROM VALUES (1, 'a'), (1, 'b') AS t(shop, part)");
        spark.sql("ALTER TABLE shops ADD PRIMARY KEY (id)");
        spark.sql("ALTER TABLE facts ADD FOREIGN KEY (shop) REFERENCES shops (id)");
    }

    private String first(String sql) {
        return spark.sql(sql).collectAsList().getFirst().mkString(" ");
    }

    @Test
    void aQueryKeepsItsFilesThroughARefreshAndADropAndThenAllThatBuildsWroteGoes() throws IOException {
        spark.sql("CREATE TABLE t USING iceberg AS SELECT * FROM VALUES (1, 'a/b: 100%'), (2, NULL) AS t(id, part)");
        spark.sql("CACHE TABLE c USING parquet PARTITIONED BY (part) AS SELECT id, part FROM t");
        spark.sql("CACHE TABLE o DISABLE REWRITE USING orc CLUSTERED BY (id) INTO 2 BUCKETS AS SELECT id FROM t");
        spark.sql("CACHE TABLE j DISABLE REWRITE USING json OPTIONS (compression 'gzip') AS SELECT id FROM t");
        var storage = new TestingStorage(Path.of(spark.conf().get(Settings.LOCATION)));
        var running = spark.sql("SELECT id FROM t");
        assertThat(running.queryExecution().executedPlan().toString()).contains("FileScan");

        spark.sql("INSERT OVERWRITE t VALUES (3, 'c')");
        spark.sql("REFRESH CACHE c");
        for (String name : new String[] {"c", "o", "j"}) {
            spark.sql("DROP CACHE " + name);
        }
        storage.driver().collect();
        assertThat(running.collectAsList()).extracting(row -> row.getInt(0)).containsExactlyInAnyOrder(1, 2);

        storage.pass(TestingStorage.RETENTION.plusHours(1));
        storage.driver().collect();
        assertThat(storage.files("data")).isEmpty();
    }
}
