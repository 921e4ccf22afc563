package dev.roundhouse.e2e.spark;

import static dev.roundhouse.e2e.Sandbox.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Sandbox;
import dev.roundhouse.e2e.load.LoadedCluster;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** examples/spark.yaml as it is, beside the quickstart's Trino, on one Iceberg catalog that both see. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OffloadE2e {
    private static final String READ =
            "SELECT concat(`note`, \"!\") FROM lake.sales.events LEFT SEMI JOIN range(2, 4) r ON n = r.id ORDER BY n";
    private static final List<String> ROWS = List.of("né 2!", "né 3!");

    private static final int MANY = 2_000_000;

    /** What the last reply of a query told. */
    private record Result(String engine, List<String> column, String error) {}

    private final Sandbox sandbox = new Sandbox("offload");
    private final Etl etl = new Etl(sandbox);
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Client spark;

    @BeforeAll
    void start() throws SQLException {
        etl.createWithOffload();
        spark = etl.client();
        spark.column("CREATE SCHEMA lake.sales");
        spark.column(
                "CREATE TABLE lake.sales.events USING iceberg AS SELECT id AS n, concat('né ', id) AS note FROM range(1, 5)");
    }

    @AfterAll
    void stop() {
        http.shutdownNow();
        sandbox.close();
    }

    @Test
    @Order(1)
    void aReadRunsOnTrinoAsItsUserWithSparksAnswer() throws Exception {
        awaitEngine("trino");
        assertThat(run("ana", "spark", READ)).isEqualTo(new Result("spark", ROWS, ""));
        assertThat(run("cy", "trino", READ)).isEqualTo(new Result("trino", ROWS, ""));
        assertThat(spark.column(READ)).isEqualTo(ROWS);
        assertThat(usersOnTrino()).contains("ana", "cy");
    }

    @Test
    @Order(2)
    void writesAndWhatDoesNotTranslateRunOnSpark() throws Exception {
        String sparksOwn = "SELECT DISTINCT spark_partition_id() >= 0 FROM lake.sales.events";
        assertThat(run("ana", "auto", sparksOwn)).isEqualTo(new Result("spark", List.of("true"), ""));
        assertThat(run("ana", "trino", sparksOwn).error()).containsIgnoringCase("partition");

        assertThat(run("ana", "auto", "INSERT INTO lake.sales.events VALUES (9, 'late')")
                        .engine())
                .isEqualTo("spark");
        assertThat(run("ana", "auto", "SELECT note FROM lake.sales.events WHERE n = 9"))
                .isEqualTo(new Result("trino", List.of("late"), ""));
    }

    @Test
    @Order(3)
    void aDenialHoldsForBothEngines() throws Exception {
        etl.denyEventsToBo();

        for (String engine : List.of("auto", "spark", "trino")) {
            assertThat(run("bo", engine, READ).error()).contains("Denied by rule no-events: Not for you.");
        }
        assertThat(usersOnTrino()).doesNotContain("bo");
        assertThat(run("ana", "auto", READ)).isEqualTo(new Result("trino", ROWS, ""));
    }

    @Test
    @Order(4)
    void aRowFilterEndsOffloadAndNeverShows() throws Exception {
        String generation = etl.generation();
        sandbox.patch(TrinoCluster.class, LoadedCluster.NAME, """
                spec:
                  accessControl:
                    tables:
                      - {table: events, privileges: [SELECT], filter: n = 2}
                      - {privileges: [SELECT]}
                """);
        awaitEngine("spark");
        Condition degraded = sandbox.awaitCondition(SparkCluster.class, Etl.NAME, Condition.DEGRADED, Condition::holds);
        assertThat(degraded.reason()).isEqualTo("OffloadRefused");
        assertThat(degraded.message()).contains("TrinoCluster adhoc", "filter rows");
        sandbox.awaitCondition(SparkCluster.class, Etl.NAME, Condition.READY, Condition::holds);
        sandbox.awaitReady(TrinoCluster.class, LoadedCluster.NAME);
        assertThat(sandbox.client("router").column("SELECT n FROM lake.sales.events"))
                .containsExactly("2");
        assertThat(run("ana", "trino", READ).error()).contains("filter rows");

        sandbox.patch(TrinoCluster.class, LoadedCluster.NAME, "spec: {accessControl: null}");
        awaitEngine("trino");
        etl.patch("spec: {offload: null}");
        awaitEngine("spark");
        etl.awaitSettled();
        assertThat(etl.generation()).isEqualTo(generation);
    }

    @Test
    @Order(5)
    void aReadOutlastsTheReplacementOfBothClusters() throws Exception {
        LoadedCluster trino = new LoadedCluster(sandbox);
        String oldTrino = trino.generation();
        String oldSpark = etl.generation();
        etl.patch("spec: {offload: {group: adhoc}}");
        awaitEngine("trino");

        // Far more than the buffers hold, and engine=trino rules out a fallback.
        try (Connection connection =
                        spark.with("sessionProperties", "engine:trino").connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT id, repeat(concat(id, ' '), 30) FROM range(%d)".formatted(MANY))) {
            assertThat(rows.next()).isTrue();
            trino.patch("spec: {jvmOptions: [-XX:TieredStopAtLevel=1, -Dnew=true]}");
            etl.patch("spec: {jvmOptions: [-XX:TieredStopAtLevel=1, -Dnew=true]}");
            patiently("the routers to move")
                    .until(
                            () -> sandbox.get(QueryRouter.class, "router")
                                    .getStatus()
                                    .routesTo(),
                            names -> !names.contains(oldTrino) && !names.contains(oldSpark));
            awaitEngine("trino");

            BitSet ids = new BitSet();
            int count = 0;
            do {
                ids.set(rows.getInt(1));
                count++;
            } while (rows.next());
            assertThat(List.of(count, ids.nextClearBit(0))).containsOnly(MANY);
        }
    }

    /** Every answer on the way must be right. */
    private void awaitEngine(String engine) {
        patiently("reads to run on " + engine).until(() -> {
            Result result = run("ana", "auto", READ);
            assertThat(result.column()).as(result.toString()).isEqualTo(ROWS);
            return result.engine().equals(engine);
        });
    }

    private List<String> usersOnTrino() throws SQLException {
        return sandbox.client("router").as("watcher").column("SELECT DISTINCT \"user\" FROM system.runtime.queries");
    }

    /** JDBC shows no header. */
    private Result run(String user, String engine, String sql) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://" + spark.address() + "/v1/statement"))
                .headers("X-Trino-User", user, "X-Trino-Client-Tags", "spark", "X-Trino-Session", "engine=" + engine)
                .POST(HttpRequest.BodyPublishers.ofString(sql));
        List<String> column = new ArrayList<>();
        while (true) {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
            JsonNode page = Json.read(response.body(), JsonNode.class);
            page.path("data").forEach(row -> column.add(row.path(0).asText()));
            if (!page.has("nextUri")) {
                return new Result(
                        response.headers().firstValue("X-Roundhouse-Engine").orElse(""),
                        column,
                        page.at("/error/message").asText());
            }
            request = HttpRequest.newBuilder(URI.create(page.get("nextUri").asText()));
        }
    }
}
