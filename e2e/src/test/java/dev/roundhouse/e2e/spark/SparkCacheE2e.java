package dev.roundhouse.e2e.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Sandbox;
import dev.roundhouse.e2e.load.Check;
import dev.roundhouse.e2e.load.CheckedLoad;
import dev.roundhouse.e2e.load.Outcome;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** A relational cache in the lake's bucket, with only the Catalog's keys, through the router. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SparkCacheE2e {
    private static final String TOTAL = "SELECT sum(price) FROM lake.sales.orders WHERE shop < 2";
    private static final String USED = "Used lake.sales.by_shop";

    private final Sandbox sandbox = new Sandbox("spark-cache");
    private final Etl etl = new Etl(sandbox);
    private Client spark;

    @BeforeAll
    void start() {
        etl.createBesideTrinoOnALake("spec: {cache: {location: 's3://lake/cache'}}");
        spark = etl.client();
    }

    @AfterAll
    void stop() {
        sandbox.close();
    }

    @Test
    @Order(1)
    void aCacheAnswersAnUnchangedQuery() throws SQLException {
        spark.column("CREATE SCHEMA lake.sales");
        spark.column("CREATE TABLE lake.sales.orders AS SELECT id % 5 AS shop, id AS price FROM range(10)");
        spark.column("""
                CACHE TABLE lake.sales.by_shop USING parquet
                AS SELECT shop, sum(price) AS total FROM lake.sales.orders GROUP BY shop""");

        assertAnswer("12", USED);
    }

    @Test
    @Order(2)
    void itOutlivesTheGeneration() throws InterruptedException, SQLException {
        String first = etl.generation();
        try (CheckedLoad load = new CheckedLoad(spark, List.of(Check.of("cached", TOTAL, "12")))) {
            load.start();
            load.awaitNewQueries();
            etl.patch("spec: {config: {spark.sql.shuffle.partitions: '7'}}");
            etl.awaitReplaced(first);
            load.awaitNewQueries();
            load.stop();
            assertThat(load.outcomes()).extracting(Outcome::verdict).containsOnly(Outcome.Verdict.RIGHT);
        }

        assertAnswer("12", USED);
    }

    @Test
    @Order(3)
    void aWriteThroughTrinoCountsAtOnce() throws SQLException {
        sandbox.client("router").column("INSERT INTO lake.sales.orders VALUES (1, 100)");
        assertAnswer("112", "Passed over lake.sales.by_shop: it is stale");

        spark.column("REFRESH CACHE lake.sales.by_shop");
        assertAnswer("112", USED);
    }

    private void assertAnswer(String total, String verdict) throws SQLException {
        assertThat(spark.value("EXPLAIN " + TOTAL)).contains(verdict);
        assertThat(spark.value(TOTAL)).isEqualTo(total);
    }
}
