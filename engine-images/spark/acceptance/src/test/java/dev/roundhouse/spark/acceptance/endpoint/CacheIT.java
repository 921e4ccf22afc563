package dev.roundhouse.spark.acceptance.endpoint;

import static dev.roundhouse.spark.acceptance.endpoint.Sql.failure;
import static dev.roundhouse.spark.acceptance.endpoint.Sql.rows;
import static dev.roundhouse.spark.acceptance.endpoint.Sql.update;
import static dev.roundhouse.spark.acceptance.endpoint.Wire.errorName;
import static dev.roundhouse.spark.acceptance.endpoint.Wire.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.acceptance.CacheHits;
import dev.roundhouse.spark.acceptance.Records;
import dev.roundhouse.spark.acceptance.SharedSpark;
import dev.roundhouse.spark.testing.SparkLaunch;
import dev.roundhouse.spark.testing.SparkProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The relational cache as a client of the endpoint meets it. */
@ExtendWith(SharedSpark.Resolver.class)
class CacheIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String CREATE =
            "CACHE TABLE by_shop USING parquet AS SELECT shop, sum(price) AS total FROM sales GROUP BY shop";
    private static final String TOTAL = "SELECT sum(price) FROM lake.cached.sales WHERE shop < 2";

    private static SharedSpark spark;
    private static Connection ana;
    private static Wire wire;
    private static List<String> created;

    @BeforeAll
    static void create(SharedSpark shared) throws Exception {
        spark = shared;
        ana = spark.connect("ana");
        wire = Wire.to(spark.process()).with("X-Trino-User", "ana");
        update(ana, "CREATE TABLE lake.cached.sales AS SELECT id % 5 AS shop, id AS price FROM range(10)");
        update(ana, "USE lake.cached");
        created = rows(ana, CREATE);
    }

    @AfterAll
    static void close() throws SQLException {
        ana.close();
    }

    @Test
    void aBuildGivesARowAndHasARecordWithItsSources() {
        QueryRecord record = new Records(spark.process())
                .one(found -> found.statement().sql().equals(CREATE));

        assertThat(created).singleElement().asString().startsWith("lake.cached.by_shop built 5");
        assertThat(record.outcome()).isEqualTo(QueryRecord.Outcome.FINISHED);
        assertThat(record.statement().type()).hasToString("INSERT");
        assertThat(record.statement().tables()).containsExactly("lake.cached.by_shop", "lake.cached.sales");
    }

    @Test
    void aQueryHitsUnlessItsSessionSaysNo() throws SQLException {
        assertThat(new CacheHits(ana, "by_shop").valueOf(TOTAL)).isEqualTo("12");
        assertThat(rows(ana, "SELECT total FROM by_shop WHERE shop = 4")).containsExactly("13");
        assertThat(rows(ana, "EXPLAIN " + TOTAL).getFirst()).contains("Used lake.cached.by_shop");

        try (Connection bo =
                spark.process().connect("bo", Map.of("sessionProperties", "spark_sql_cache_queryrewrite:false"))) {
            assertThat(rows(bo, "EXPLAIN " + TOTAL).getFirst()).contains("BatchScan lake.cached.sales");
            assertThat(rows(bo, "SHOW SESSION LIKE 'spark.sql.cache.%'"))
                    .map(row -> row.substring(0, row.indexOf(" Whether ")))
                    .containsExactly(
                            "spark.sql.cache.inexactSums false false varchar",
                            "spark.sql.cache.queryRewrite false true varchar");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            CACHE TABLE by_shop USING parquet AS TABLE sales                   | 12 | already exists
            REFRESH CACHE absent                                               | 5  | no cache lake.cached.absent
            CACHE TABLE lucky USING parquet AS SELECT rand() AS r FROM sales   | 13 | deterministic
            CACHE TABLE odd USING parquet PARTITIONED BY (nope) AS TABLE sales | 0  | nope
            CACHE TABLE odd REFRESH ON TUESDAY AS TABLE sales                  | 1  | COMMIT
            CACHE TABLE sales                                                  | 13 | CACHE TABLE name USING parquet
            SET spark.sql.cache.queryRewrite = off                             | 14 | boolean
            SET spark.sql.cache.location = /tmp/mine                           | 4  | all users share
            """)
    void anErrorHasItsName(String sql, int code, String message) {
        SQLException failure = failure(ana, sql);

        assertThat(failure.getMessage()).contains(message);
        assertThat(failure.getErrorCode()).isEqualTo(code);
    }

    @Test
    void aCommitIsFollowedInTheBackground() throws SQLException {
        update(ana, "CREATE TABLE visits AS SELECT id % 2 AS page FROM range(10)");
        rows(ana, "CACHE TABLE by_page USING parquet AS SELECT page, count(*) AS n FROM visits GROUP BY page");
        assertThat(wire.run("ALTER CACHE lake.cached.by_page REFRESH ON COMMIT")
                        .get("updateType")
                        .asText())
                .isEqualTo("ALTER CACHE");
        CacheHits hits = new CacheHits(ana, "by_page");

        update(ana, "INSERT INTO visits VALUES (1)");
        await().atMost(PATIENCE).until(hits::state, "fresh"::equals);

        assertThat(hits.valueOf("SELECT count(*) FROM visits WHERE page = 1")).isEqualTo("6");
        assertThat(wire.run("DROP CACHE lake.cached.by_page").get("updateType").asText())
                .isEqualTo("DROP CACHE");
    }

    @Test
    void aCancelledBuildStopsItsJobsAndLeavesNoCache() throws SQLException {
        update(ana, "CREATE TABLE many AS SELECT id FROM range(0, 3000000, 1, 1)");
        JsonNode running = wire.pollUntil(
                wire.submit("CACHE TABLE lake.cached.endless USING parquet AS"
                        + " SELECT max(sha2(repeat(string(id), 20000), 512)) AS top FROM lake.cached.many"),
                reply -> reply.at("/stats/runningSplits").asInt() > 0);

        wire.status("DELETE", next(running));

        assertThat(errorName(wire.finish(running))).isEqualTo("USER_CANCELED");
        await().atMost(PATIENCE).untilAsserted(() -> {
            assertThat(spark.process().metrics()).containsEntry("roundhouse_spark_active_tasks", 0.0);
            assertThat(rows(ana, "SHOW CACHES LIKE 'endless'")).isEmpty();
        });
    }

    @Test
    void anotherDriverOnTheLocationHitsAtOnce() throws SQLException {
        try (SparkProcess successor = driver(spark.cacheFolder().toUri().toString());
                Connection bo = successor.connect("bo")) {
            assertThat(rows(bo, "EXPLAIN " + TOTAL).getFirst())
                    .contains("Used lake.cached.by_shop")
                    .doesNotContain("BatchScan");
            assertThat(rows(bo, TOTAL)).containsExactly("12");
            assertThat(successor.report().cacheError()).isNull();
        }
    }

    @Test
    void aLocationThatDoesNotWorkIsReportedAndStopsNoQuery() throws SQLException {
        try (SparkProcess broken = driver("unheard://of/cache");
                Connection bo = broken.connect("bo")) {
            assertThat(rows(bo, TOTAL)).containsExactly("12");
            assertThat(broken.report().cacheError()).contains("unheard://of/cache", "No FileSystem");
            assertThat(failure(bo, "SHOW CACHES").getMessage()).contains("Can't use the cache location");
        }
    }

    private static SparkProcess driver(String location) {
        return SparkProcess.builder()
                .settings(new SparkSettings(
                        1,
                        List.of(SparkLaunch.icebergCatalog(SharedSpark.CATALOG, spark.warehouse())),
                        List.of(),
                        SqlSpec.DEFAULT,
                        false,
                        AuditSettings.NONE))
                .property(CacheWiring.LOCATION_PROPERTY, location)
                .start();
    }
}
