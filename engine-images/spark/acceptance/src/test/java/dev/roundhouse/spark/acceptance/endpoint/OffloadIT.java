package dev.roundhouse.spark.acceptance.endpoint;

import static dev.roundhouse.spark.acceptance.endpoint.OffloadRig.run;
import static dev.roundhouse.spark.acceptance.endpoint.OffloadRig.succeed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.Stamp;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.spark.acceptance.Records;
import dev.roundhouse.spark.acceptance.endpoint.OffloadRig.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which engine runs a statement, and how that is told. */
@ExtendWith(OffloadRig.Resolver.class)
class OffloadIT {
    private static final String TOTALS = "SELECT shop, sum(price) FROM lake.offload.orders GROUP BY shop ORDER BY shop";
    private static final List<String> TOTAL_ROWS = List.of("[0,\"22.50\"]", "[1,\"15.00\"]", "[2,\"18.75\"]");
    private static final String UNLISTED = "SELECT size(sentences('Go. Now.')), 'my own words'";

    private final OffloadRig rig;

    OffloadIT(OffloadRig rig) {
        this.rig = rig;
    }

    @ParameterizedTest
    @ValueSource(strings = {"PARAMETRIC_DATETIME", "PATH"})
    void bothEnginesGiveTheSameColumnsAndJson(String capability) {
        String sql = """
                SELECT id AS `Mixed Case`, id, id, CAST(shop AS TINYINT), price, id / 3, float('NaN'), -0.0D, id > 4, NULL,
                  'é😀"\\\\', X'00ff', DATE '0001-01-01', TIMESTAMP '2024-11-03 01:30:00.123456-05:00',
                  TIMESTAMP_NTZ '2024-02-29 23:59:59.999999', INTERVAL '1-2' YEAR TO MONTH, INTERVAL '1.000001' SECOND,
                  array(id, NULL), map(id, array(price)), map(array(1), 2), named_struct('a b', id, 'c', struct(shop))
                FROM lake.offload.orders ORDER BY 1""";
        String[] session = {"X-Trino-Time-Zone", "America/New_York", "X-Trino-Client-Capabilities", capability};

        Outcome trino = succeed(rig.as("ana", "trino").with(session), sql);
        Outcome spark = succeed(rig.as("ana", "spark").with(session), sql);

        assertThat(List.of(trino.engine(), spark.engine())).containsExactly("trino", "spark");
        assertThat(trino.columns()).hasSize(21).isEqualTo(spark.columns());
        assertThat(trino.rows()).hasSize(10).isEqualTo(spark.rows());
    }

    @Test
    void aReadRunsOnTrinoAsItsUserAndTheTwoRecordsNameEachOther() {
        double before = metric("reads_total{engine=\"trino\",}");
        Outcome outcome = succeed(rig.as("bea"), TOTALS);

        assertThat(outcome.engine()).isEqualTo("trino");
        assertThat(outcome.rows()).isEqualTo(TOTAL_ROWS);
        assertThat(outcome.last().at("/stats/processedRows").asLong()).isEqualTo(10);
        assertThat(metric("reads_total{engine=\"trino\",}")).isEqualTo(before + 1);
        QueryRecord record =
                new Records(rig.driver()).one(logged -> logged.client().user().equals("bea"));
        assertThat(record.route().engine()).isEqualTo("trino");
        assertThat(record.statement().sql()).isEqualTo(TOTALS);
        assertThat(record.usage().outputRows()).isEqualTo(3);
        assertThat(record.usage().inputRows()).as("what Trino's record counts").isZero();
        JsonNode session = rig.translation(outcome.last()).get("session");
        assertThat(session.get("user").asText()).isEqualTo("bea");
        assertThat(Stamp.among(List.of(session.at("/clientTags/0").asText())).map(Stamp::offloadedFrom))
                .contains(record.id());
    }

    @Test
    void anEmptyResultHasItsColumns() {
        Outcome outcome = succeed(rig.as("ana", "trino"), "SELECT price FROM lake.offload.orders WHERE id < 0");
        assertThat(outcome.rows()).isEmpty();
        assertThat(outcome.columns().at("/0/type").asText()).isEqualTo("decimal(9,2)");
    }

    @Test
    void aPreparedStatementIsOffloadedWithItsValues() {
        Outcome outcome = succeed(
                rig.as("ana")
                        .with(
                                "X-Trino-Prepared-Statement",
                                "q=SELECT+id,+?+FROM+lake.offload.orders+WHERE+id+=+?".replace(",", "%2C")),
                "EXECUTE q USING 'it''s \\', 7");
        assertThat(outcome.engine()).isEqualTo("trino");
        assertThat(outcome.rows()).containsExactly("[7,\"it's \\\\\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ana      | SELECT size(sentences('Go. Now.'))                   | [2]      | function     | NOT_SUPPORTED     | sentences is not translated
            ana      | SELECT count(*) FROM lake.offload.orders.snapshots    | [1]      | table        | NOT_SUPPORTED     | snapshots
            ana      | SELECT length(lower(concat('éΣ', id))) FROM range(1) | [3]      | gave_up      | NOT_SUPPORTED     | Trino gave up on
            stranger | SELECT max(id) FROM lake.offload.orders               | [9]      | trino_failed | PERMISSION_DENIED | Access Denied
            """)
    void whatFallsBackFailsUnderEngineTrino(
            String user, String sql, String row, String label, String error, String reason) {
        assertThat(fallsBack(user, sql, label, reason).rows()).containsExactly(row);
        assertThat(run(rig.as(user, "trino"), sql).error()).startsWith(error).contains(reason, "engine is trino");
    }

    @Test
    void aQueryThatTrinoKeepsQueuedFallsBackAndLeavesTheQueue() {
        Outcome outcome = fallsBack("waiting", TOTALS, "queued", "Trino kept it queued");
        assertThat(outcome.rows()).isEqualTo(TOTAL_ROWS);
        rig.awaitCancelOnTrino(outcome.last());
    }

    @Test
    void anErrorBeforeTheFirstRowIsSparksOwn() {
        Outcome outcome = run(rig.as("ana"), "SELECT 1 div (id - id) FROM lake.offload.orders");
        assertThat(outcome.engine()).isEqualTo("spark");
        assertThat(outcome.error()).startsWith("DIVISION_BY_ZERO: [DIVIDE_BY_ZERO]");
        assertThat(rig.translation(outcome.last()).get("state").asText()).isEqualTo("FAILED");
    }

    @Test
    void aGroupThatIsUnfitAbsentOrBrokenCostsNoQuery() throws IOException {
        HttpServer broken = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        broken.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("{\"starting\": false}".getBytes(UTF_8));
            }
        });
        broken.start();
        try {
            fallsBackAfter(
                    Offload.refused("adhoc", "It masks columns."),
                    List.of(rig.trinoUri()),
                    "unfit",
                    "It masks columns.");
            fallsBackAfter(OffloadRig.OFFLOAD, List.of(), "unavailable", "Group adhoc has no managed cluster");
            fallsBackAfter(
                    OffloadRig.OFFLOAD,
                    List.of(URI.create("http://127.0.0.1:" + broken.getAddress().getPort())),
                    "fault",
                    "internal error");
        } finally {
            broken.stop(0);
            rig.restore();
        }
    }

    @Test
    void aQueryThatACacheServesStaysOnSpark() {
        succeed(
                rig.as("ana"),
                "CACHE TABLE lake.offload.totals USING parquet AS SELECT shop, sum(price) AS total FROM lake.offload.orders GROUP BY shop");
        try {
            assertThat(fallsBack("ana", TOTALS, "cache", "A relational cache serves it.")
                            .rows())
                    .isEqualTo(TOTAL_ROWS);
            assertThat(explain("auto", TOTALS))
                    .contains("== Relational Cache ==", "Runs on Spark. Reason: A relational cache");
            assertThat(succeed(rig.as("ana"), "SELECT max(id) FROM lake.offload.orders")
                            .engine())
                    .isEqualTo("trino");
        } finally {
            succeed(rig.as("ana"), "DROP CACHE lake.offload.totals");
        }
    }

    @Test
    void aWriteRunsOnSparkOrNotAtAll() {
        String sql = "CREATE TABLE lake.offload.copy AS SELECT 1 AS id";
        assertThat(run(rig.as("ana", "trino"), sql).error()).startsWith("NOT_SUPPORTED: Only reads are offloaded.");

        Outcome outcome = succeed(rig.as("ana"), sql);
        assertThat(outcome.engine()).isEqualTo("spark");
        assertThat(rig.record(outcome.last()).route().offload().reason()).isEqualTo("Only reads are offloaded.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "USE lake.offload",
                "SET engine = AUTO",
                "SHOW TABLES IN lake.offload",
                "DESCRIBE lake.offload.orders",
                "SELECT TABLE_CAT FROM system.jdbc.catalogs ORDER BY TABLE_CAT"
            })
    void lookingAroundWorksUnderEngineTrino(String sql) {
        assertThat(succeed(rig.as("ana", "trino"), sql).engine()).isEqualTo("spark");
    }

    @Test
    void explainTellsWhereAndWhy() {
        assertThat(explain("auto", TOTALS))
                .contains("== Physical Plan ==", "== Offload ==", "Runs on Trino, in group adhoc", "FOR VERSION AS OF");
        assertThat(explain("auto", UNLISTED)).contains("Runs on Spark. Reason: The function sentences");
        assertThat(explain("trino", UNLISTED)).contains("Fails, as engine is trino. Reason: The function sentences");
        assertThat(explain("spark", TOTALS)).contains("Runs on Spark. Reason: The session property engine is spark.");
        assertThat(explain("auto", "DELETE FROM lake.offload.orders")).contains("Only reads are offloaded.");
    }

    @Test
    void withoutOffloadNothingIsSaidOfIt() {
        Outcome outcome = succeed(rig.onDriver(), TOTALS);
        assertThat(outcome.engine()).isEqualTo("spark");
        assertThat(rig.record(outcome.last()).route().offload()).isNull();
        assertThat(succeed(rig.onDriver(), "EXPLAIN " + TOTALS).rows().getFirst())
                .doesNotContain("== Offload ==");
        assertThat(run(rig.onDriver().with("X-Trino-Session", "engine=trino"), TOTALS)
                        .error())
                .contains("no spec.offload");
        assertThat(run(rig.as("ana", "presto"), TOTALS).error())
                .isEqualTo("INVALID_SESSION_PROPERTY: engine must be auto, spark or trino, not 'presto'.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "spark", "trino"})
    void noEngineGetsRoundADenial(String engine) {
        // Only Spark's plan shows this table.
        assertThat(run(rig.as("outsider", engine), "SELECT * FROM IDENTIFIER('lake.offload' || '.orders')")
                        .error())
                .startsWith("PERMISSION_DENIED: Denied by rule orders");
        assertThat(rig.onTrino().get("/v1/query").findValuesAsText("user"))
                .contains("ana")
                .doesNotContain("outsider");
    }

    @Test
    void aRateLimitCountsEachStatementOnce() {
        assertThat(succeed(rig.as("slow"), "SELECT 1").engine()).isEqualTo("trino");
        assertThat(succeed(rig.as("slow"), "SELECT 2").engine()).isEqualTo("trino");
        await().atMost(OffloadRig.PATIENCE)
                .until(() -> run(rig.as("slow"), "SELECT 3").error().startsWith("QUERY_REJECTED"));
    }

    @Test
    void aRuleCanForceTheEngine() {
        assertThat(succeed(rig.as("pinned", "trino"), TOTALS).engine()).isEqualTo("spark");
    }

    @Test
    void metricsNameTheFunctionAndNoTextOfTheUsers() {
        succeed(rig.as("ana"), UNLISTED);
        assertThat(metric("obstacles_total{reason=\"function\",subject=\"Sentences\",}"))
                .isPositive();
        assertThat(rig.driver().metrics().keySet()).noneMatch(series -> series.contains("my own words"));
    }

    private Outcome fallsBack(String user, String sql, String label, String reason) {
        String series = "fallbacks_total{reason=\"" + label + "\",}";
        double before = metric(series);
        Outcome outcome = succeed(rig.as(user), sql);
        QueryRecord.Route route = rig.record(outcome.last()).route();
        assertThat(List.of(outcome.engine(), route.engine())).containsOnly("spark");
        assertThat(route.offload().reason()).contains(reason);
        assertThat(metric(series)).isEqualTo(before + 1);
        return outcome;
    }

    private void fallsBackAfter(Offload offload, List<URI> clusters, String label, String reason) {
        rig.change(offload, clusters);
        await().atMost(OffloadRig.PATIENCE)
                .untilAsserted(() -> assertThat(
                                run(rig.as("ana", "trino"), "SELECT 1").error())
                        .contains(reason));
        assertThat(fallsBack("ana", "SELECT 1", label, reason).rows()).containsExactly("[1]");
    }

    private String explain(String engine, String sql) {
        return succeed(rig.as("ana", engine), "EXPLAIN " + sql).rows().getFirst();
    }

    private double metric(String series) {
        Map<String, Double> metrics = rig.driver().metrics();
        return metrics.getOrDefault("roundhouse_spark_offload_" + series, Double.NaN);
    }
}
