package dev.roundhouse.spark.acceptance.endpoint;

import static dev.roundhouse.spark.acceptance.endpoint.OffloadRig.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.roundhouse.spark.acceptance.endpoint.OffloadRig.Outcome;
import dev.roundhouse.spark.testing.ManagedRouter;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A query while Trino has it. */
@ExtendWith(OffloadRig.Resolver.class)
class OffloadRelayIT {
    private static final String WIDE = "concat(id, '" + "x".repeat(1000) + "')";

    /** Of 1 KB each, which is more than Trino's and the driver's buffers take. */
    private static final int ROWS = 120_000;

    private static final String ENDLESS = "SELECT id, " + WIDE + " FROM range(1000000000)";

    private final OffloadRig rig;
    private final Wire client;

    OffloadRelayIT(OffloadRig rig) {
        this.rig = rig;
        client = rig.as("ana");
    }

    @Test
    void aLargeResultWaitsForAStalledClientAndOutlastsItsRouter() throws IOException {
        JsonNode first;
        try (ManagedRouter replica = rig.anotherReplica()) {
            Wire through = rig.client(replica, "ana").with("X-Trino-Session", "engine=trino");
            await().atMost(PATIENCE).untilAsserted(() -> OffloadRig.succeed(through, "SELECT 1"));
            first = firstRows(through, "SELECT id, " + WIDE + " FROM range(" + ROWS + ")");
            replica.terminate();
        }
        // This one is left alone later than ours, so Trino would have abandoned ours first.
        Wire trino = rig.onTrino();
        JsonNode neglected = firstRows(trino, "SELECT * FROM TABLE(sequence(1, 1000000000))");
        await().atMost(PATIENCE).until(() -> trino.state(neglected).equals("FAILED"));
        assertThat(rig.translation(first).get("state").asText()).isIn("RUNNING", "FINISHING");

        BitSet ids = new BitSet();
        Consumer<JsonNode> onRow = row -> {
            assertThat(row.get(1).asText())
                    .hasSizeGreaterThan(1000)
                    .startsWith(row.get(0).asText() + "x");
            ids.flip(row.get(0).asInt());
        };
        first.get("data").forEach(onRow);
        HttpResponse<String> last = OffloadRig.follow(
                client, client.send("GET", URI.create(Wire.next(first)).getPath(), ""), onRow);

        assertThat(OffloadRig.engine(last)).isEqualTo("trino");
        assertThat(Wire.json(last).at("/stats/state").asText()).isEqualTo("FINISHED");
        assertThat(ids.cardinality()).isEqualTo(ids.length()).isEqualTo(ROWS);
    }

    @Test
    void aSlowClientNeedsNoTrinoOnceTheDriverHasAllRows() {
        String series = "roundhouse_spark_offload_reads_total{engine=\"trino\",}";
        double before = rig.driver().metrics().get(series);
        // Each of Trino's pages takes more as JSON than the driver fetches ahead.
        JsonNode first = firstRows(rig.as("ana", "trino"), "SELECT repeat('\\u0001', 120000 + int(id)) FROM range(24)");
        Supplier<String> state = () -> rig.translation(first).get("state").asText();
        await().atMost(PATIENCE).until(() -> state.get().equals("FINISHING"));

        List<JsonNode> rows = Lists.newArrayList(first.get("data"));
        JsonNode reply = first;
        while (!state.get().equals("FINISHED")) {
            reply = Wire.json(client.send("GET", Wire.next(reply), ""));
            reply.path("data").forEach(rows::add);
        }
        await().atMost(PATIENCE).until(() -> rig.driver().metrics().get(series) == before + 1);
        assertThat(rows).hasSizeLessThan(24);
        OffloadRig.follow(client, client.send("GET", Wire.next(reply), ""), rows::add);
        assertThat(rows).hasSize(24);
    }

    @Test
    void aCancelReachesTrino() {
        // Trino's counts can lag behind its first rows.
        JsonNode reply = client.pollUntil(
                firstRows(client, ENDLESS),
                polled -> polled.at("/stats/totalSplits").asInt() > 0);
        assertThat(client.status("DELETE", Wire.next(reply))).isEqualTo(204);
        rig.awaitCancelOnTrino(reply);
    }

    @Test
    void aKillBeforeTheFirstRowReachesTrinoAndDoesNotFallBack() {
        JsonNode reply = client.pollUntil(
                client.submit("SELECT max(id) FROM range(100000000000)"),
                polled -> polled.at("/stats/totalSplits").asInt() > 0);
        assertThat(client.status("PUT", Wire.path(reply) + "/killed")).isEqualTo(202);

        assertThat(Wire.errorName(client.finish(reply))).isEqualTo("ADMINISTRATIVELY_KILLED");
        rig.awaitCancelOnTrino(reply);
        assertThat(rig.record(reply).route().engine()).isEqualTo("trino");
    }

    @Test
    void aTimeLimitReachesTrino() {
        Outcome outcome =
                OffloadRig.run(rig.as("waiting").with("X-Trino-Session", "query_max_execution_time=3s"), "SELECT 1");
        assertThat(outcome.error()).startsWith("EXCEEDED_TIME_LIMIT");
        rig.awaitCancelOnTrino(outcome.last());
    }

    @Test
    void aFailureAfterTheFirstRowFailsTheQuery() {
        JsonNode reply = firstRows(client, ENDLESS);
        String translation = rig.translation(reply).get("queryId").asText();
        assertThat(rig.onTrino()
                        .send("PUT", "/v1/query/" + translation + "/killed", "Make room")
                        .statusCode())
                .isEqualTo(202);

        HttpResponse<String> last = OffloadRig.follow(client, client.send("GET", Wire.next(reply), ""), _ -> {});
        assertThat(OffloadRig.engine(last)).isEqualTo("trino");
        assertThat(Wire.errorName(Wire.json(last))).isEqualTo("ADMINISTRATIVELY_KILLED");
        assertThat(Wire.json(last).at("/error/message").asText())
                .contains("Make room", "once rows have been sent", "engine = spark");
    }

    @Test
    void rowsThatMayBeWrongAreHeldBackAndTooManyGoToSpark() {
        String sql = "SELECT lower(" + WIDE + ") FROM range(0, 1000000, 1, 500)";
        JsonNode reply = firstRows(client, sql);
        assertThat(client.status("DELETE", Wire.next(reply))).isEqualTo(204);

        assertThat(rig.record(reply).route().engine()).isEqualTo("spark");
        assertThat(rig.record(reply).route().offload().reason()).contains("spark.roundhouse.offload.maxHeldSize");
        rig.awaitCancelOnTrino(reply);
        Outcome few = OffloadRig.succeed(client, "SELECT lower(" + WIDE + ") FROM range(3000)");
        assertThat(few.engine()).isEqualTo("trino");
        assertThat(few.rows()).hasSize(3000);
    }

    private static JsonNode firstRows(Wire wire, String sql) {
        return wire.pollUntil(wire.submit(sql), reply -> reply.has("data"));
    }
}
