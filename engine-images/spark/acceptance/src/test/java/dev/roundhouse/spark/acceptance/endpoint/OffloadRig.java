package dev.roundhouse.spark.acceptance.endpoint;

import static dev.roundhouse.spark.acceptance.endpoint.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.spark.acceptance.Records;
import dev.roundhouse.spark.acceptance.SharedSpark;
import dev.roundhouse.spark.testing.Folders;
import dev.roundhouse.spark.testing.ManagedRouter;
import dev.roundhouse.spark.testing.SparkProcess;
import dev.roundhouse.trino.testing.TrinoProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** A router that has the shared driver offload to a stock Trino. Both engines read lake.offload.orders. */
final class OffloadRig implements AutoCloseable {
    static final Offload OFFLOAD = new Offload("adhoc", null, Map.of("lake", "lake"), Map.of());
    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** No rule lets anyone into the group adhoc. */
    private static final String SPEC = """
            {'authentication': {'type': 'None'}, 'rules': [
              {'name': 'orders', 'match': {'users': ['outsider'], 'tables': ['lake.offload.*']}, 'deny': 'Not for you.'},
              {'name': 'slow', 'match': {'users': ['slow']}, 'route': 'etl', 'rateLimit': {'queriesPerMinute': 1, 'burst': 2}},
              {'name': 'pinned', 'match': {'users': ['pinned']}, 'route': 'etl', 'sessionProperties': {'engine': 'spark'}},
              {'name': 'rest', 'route': 'etl'}]}
            """;

    private static final String RESOURCE_GROUPS = """
            {"rootGroups": [{"name": "closed", "hardConcurrencyLimit": 0, "maxQueued": 10, "softMemoryLimit": "50%"},
                            {"name": "open", "hardConcurrencyLimit": 10, "maxQueued": 10, "softMemoryLimit": "50%"}],
             "selectors": [{"user": "waiting", "group": "closed"}, {"group": "open"}]}
            """;
    private static final String ACCESS = """
            {"catalogs": [{"user": "stranger", "allow": "none"}, {"allow": "all"}],
             "procedures": [{"user": "root", "privileges": ["EXECUTE"]}]}
            """;

    private final Path folder = Folders.create("roundhouse-offload-");
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int livePort = SparkProcess.freePort();
    private final SparkProcess driver;
    private final TrinoProcess trino;
    private final ManagedRouter router;

    /**
     * All that a client got.
     *
     * @param engine the last reply's header
     */
    record Outcome(String engine, JsonNode last, JsonNode columns, List<String> rows) {
        String error() {
            return Wire.errorName(last) + ": " + last.at("/error/message").asText();
        }
    }

    private OffloadRig(SharedSpark spark) throws IOException {
        driver = spark.process();
        trino = TrinoProcess.coordinator(476)
                .config("http-server.process-forwarded", "true")
                .config("query.client.timeout", "10s")
                .environment("AWS_EC2_METADATA_DISABLED", "true")
                .optionalPlugin("iceberg")
                .properties(
                        "catalog/lake.properties",
                        Map.of(
                                "connector.name", "iceberg",
                                "fs.hadoop.enabled", "true",
                                "iceberg.catalog.type", "TESTING_FILE_METASTORE",
                                "iceberg.register-table-procedure.enabled", "true",
                                "hive.metastore.catalog.dir",
                                        folder.resolve("metastore").toUri().toString()))
                .etcFile("groups.json", RESOURCE_GROUPS)
                .properties(
                        "resource-groups.properties",
                        Map.of(
                                "resource-groups.configuration-manager",
                                "file",
                                "resource-groups.config-file",
                                "etc/groups.json"))
                .etcFile("access.json", ACCESS)
                .properties(
                        "access-control.properties",
                        Map.of("access-control.name", "file", "security.config-file", "etc/access.json"))
                .launch();
        router = new ManagedRouter(folder, table(OFFLOAD, List.of(trino.uri())), livePort, livePort);
    }

    private OffloadRig prepare(SharedSpark spark) {
        router.awaitStarted();
        succeed(as("ana"), """
                CREATE TABLE lake.offload.orders AS
                SELECT id, CAST(id % 3 AS INT) AS shop, CAST(id * 1.25 AS DECIMAL(9, 2)) AS price FROM range(10)""");
        trino.awaitStarted();
        succeed(onTrino(), "CREATE SCHEMA lake.offload");
        succeed(
                onTrino(),
                "CALL lake.system.register_table('offload', 'orders', 'file://%s')"
                        .formatted(spark.warehouse().resolve("offload/orders")));
        restore();
        return this;
    }

    SparkProcess driver() {
        return driver;
    }

    URI trinoUri() {
        return trino.uri();
    }

    /** A client of the router's. */
    Wire as(String user) {
        return client(router, user);
    }

    Wire as(String user, String engine) {
        return as(user).with("X-Trino-Session", "engine=" + engine);
    }

    Wire client(ManagedRouter replica, String user) {
        return new Wire(http, URI.create("http://127.0.0.1:" + replica.port()), List.of("X-Trino-User", user));
    }

    Wire onTrino() {
        return new Wire(http, trino.uri(), List.of("X-Trino-User", "root"));
    }

    Wire onDriver() {
        return new Wire(http, driver.uri(), List.of("X-Trino-User", "ana"));
    }

    ManagedRouter anotherReplica() throws IOException {
        return new ManagedRouter(folder, table(OFFLOAD, List.of(trino.uri())), SparkProcess.freePort(), livePort)
                .awaitStarted();
    }

    /** The router takes a moment to see it. */
    void change(Offload offload, List<URI> clusters) {
        try {
            router.write(table(offload, clusters));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void restore() {
        change(OFFLOAD, List.of(trino.uri()));
        await().atMost(PATIENCE).untilAsserted(() -> succeed(as("ana", "trino"), "SELECT 1"));
    }

    static Outcome run(Wire client, String sql) {
        List<String> rows = new ArrayList<>();
        HttpResponse<String> last =
                follow(client, client.send("POST", "/v1/statement", sql), row -> rows.add(row.toString()));
        return new Outcome(engine(last), json(last), json(last).path("columns"), rows);
    }

    static Outcome succeed(Wire client, String sql) {
        Outcome outcome = run(client, sql);
        assertThat(outcome.last().has("error")).as(outcome.error()).isFalse();
        return outcome;
    }

    /** Gives the rows of this reply and of all that follow, and returns the last. */
    static HttpResponse<String> follow(Wire client, HttpResponse<String> first, Consumer<JsonNode> onRow) {
        HttpResponse<String> response = first;
        while (true) {
            JsonNode reply = json(response);
            reply.path("data").forEach(onRow);
            if (!reply.has("nextUri")) {
                return response;
            }
            response = client.send("GET", Wire.next(reply), "");
        }
    }

    static String engine(HttpResponse<String> last) {
        return last.headers().firstValue("X-Roundhouse-Engine").orElse("");
    }

    /** Of a query that runs or has ended. */
    QueryRecord record(JsonNode reply) {
        return new Records(driver)
                .history(Records.filter(reply.get("id").asText(), null))
                .getFirst();
    }

    /** What Trino says of the query's translation, once it has one. */
    JsonNode translation(JsonNode reply) {
        QueryRecord.Offload offload = await().atMost(PATIENCE)
                .until(() -> record(reply).route().offload(), found -> found != null && found.to() != null);
        return await().atMost(PATIENCE)
                .ignoreExceptionsInstanceOf(AssertionError.class)
                .until(() -> onTrino().get("/v1/query/" + offload.to()), JsonNode::isObject);
    }

    void awaitCancelOnTrino(JsonNode reply) {
        JsonNode ended =
                await().atMost(PATIENCE).until(() -> translation(reply), query -> query.hasNonNull("errorCode"));
        assertThat(ended.at("/errorCode/name").asText()).isEqualTo("USER_CANCELED");
    }

    private ManagedRouter.Table table(Offload offload, List<URI> clusters) {
        List<ManagedBackend> backends = clusters.stream()
                .map(uri -> new ManagedBackend(
                        "adhoc-" + uri.getPort(), "adhoc", uri.toString(), true, 1, null, null, null, null))
                .toList();
        return new ManagedRouter.Table(SPEC, Map.of(), driver, true, offload, backends);
    }

    @Override
    public void close() {
        router.close();
        trino.close();
        http.shutdownNow();
        Folders.delete(folder);
    }

    static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == OffloadRig.class;
        }

        @Override
        public OffloadRig resolveParameter(ParameterContext parameter, ExtensionContext context) {
            SharedSpark spark = new SharedSpark.Resolver().resolveParameter(parameter, context);
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(OffloadRig.class, _ -> start(spark), OffloadRig.class);
        }

        private static OffloadRig start(SharedSpark spark) {
            OffloadRig rig;
            try {
                rig = new OffloadRig(spark);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            try {
                return rig.prepare(spark);
            } catch (RuntimeException | AssertionError e) {
                rig.close();
                throw e;
            }
        }
    }
}
