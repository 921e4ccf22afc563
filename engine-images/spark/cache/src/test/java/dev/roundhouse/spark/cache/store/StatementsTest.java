package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.store.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.Settings;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;

class StatementsTest {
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
