package dev.roundhouse.spark.cache.advice;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;

/** Sales and shops that all tests read, each with a cache location of its own. */
final class Shop {
    private static final SparkSession FIRST = TestingSpark.lakeSession();
    static final String SCHEMA = "lake." + FIRST.catalog().currentDatabase();

    static {
        FIRST.sql("""
                CREATE TABLE sales AS SELECT id, int(id % 10) AS shop, id % 7 AS units, id / 3 AS weight,
                  concat('buyer', id % 4) AS `the ``buyer```, timestamp_seconds(id * 20000) AS sold
                FROM range(0, 1000, 1, 1)""");
        FIRST.sql("CREATE TABLE shops AS SELECT id, concat('city', id % 3) AS city FROM range(0, 10, 1, 1)");
    }

    final String location;
    final SparkSession spark = TestingSpark.session();

    Shop() {
        this(TestingSpark.path(UUID.randomUUID().toString()).toString());
    }

    Shop(String location) {
        this.location = location;
        spark.conf().set(Settings.LOCATION, location);
        spark.sql("USE " + SCHEMA);
    }

    List<Row> run(String sql) {
        return spark.sql(sql).collectAsList();
    }

    CacheStore store() {
        return CacheStore.required(spark);
    }

    Map<Outline, Tally> history() {
        return QueryListener.read(store()).history();
    }

    long hits() {
        Usage usage = Usage.of(store());
        return store().list().stream()
                .mapToLong(cache -> usage.of(cache.definition()).hits())
                .sum();
    }
}
