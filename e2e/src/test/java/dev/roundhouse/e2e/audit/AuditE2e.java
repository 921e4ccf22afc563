package dev.roundhouse.e2e.audit;

import static dev.roundhouse.e2e.Sandbox.manifest;
import static dev.roundhouse.e2e.Sandbox.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.MoreCollectors;
import dev.roundhouse.api.auditlog.AuditLog;
import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.cluster.Cluster;
import dev.roundhouse.api.cluster.Generation;
import dev.roundhouse.api.cluster.Restarts;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.live.MetricsPort;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Lake;
import dev.roundhouse.e2e.Sandbox;
import dev.roundhouse.e2e.load.LoadedCluster;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Both engines behind a router with passwords, and the AuditLog of examples/audit.yaml in the lake. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AuditE2e {
    private static final String LOG = "queries";
    private static final String ROUTER = "roundhouse-router";
    private static final String WRITER = "roundhouse-audit";
    private static final String SPOOLED = "roundhouse_audit_spooled_records";

    private final Sandbox sandbox = new Sandbox("audit");
    private final Lake lake = new Lake(sandbox);
    private final LoadedCluster trino = new LoadedCluster(sandbox);
    private Client administrator;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException, SQLException {
        sandbox.apply(Sandbox.example("audit.yaml"));
        assertThat(sandbox.awaitProblem(AuditLog.class, LOG, "CatalogMissing")).contains(Lake.CATALOG);
        lake.start(LoadedCluster.NAME, "etl");
        sandbox.awaitReady(AuditLog.class, LOG);
        assertThat(sandbox.get(AuditLog.class, LOG).getStatus().table()).isEqualTo(Row.TABLE);

        trino.create("spec: {jvmOptions: [-XX:TieredStopAtLevel=1], workers: {replicas: 1}, plugins: %s}"
                .formatted(Lake.TRINO_PLUGINS));
        sandbox.applyExample(
                "spark.yaml", "spec: {jvmOptions: [-XX:TieredStopAtLevel=1], executors: {max: 1}, offload: null}");
        sandbox.putSecret(
                "users",
                Map.of(
                        "password.db",
                        "ana:%1$s\nbo:%1$s\nadmin:%1$s\n".formatted(Sandbox.PASSWORD_HASH),
                        "group.db",
                        "analysts:ana\n"));
        sandbox.apply(manifest("QueryRouter", "router", """
                authentication: {type: Password, password: {secretName: users}}
                administrators: {users: [admin]}
                """ + Script.RULES));
        trino.awaitSettled();
        sandbox.awaitReady(SparkCluster.class, "etl");
        sandbox.awaitReady(Catalog.class, "tpch");
        sandbox.awaitReady(Catalog.class, Lake.CATALOG);
        awaitRouting();

        administrator = sandbox.login("router", "admin", folder);
        onSpark(administrator).column("CREATE SCHEMA lake.sales");
        onSpark(administrator)
                .column("CREATE TABLE " + Script.EVENTS + " USING iceberg AS SELECT id FROM range(0, 3, 1, 1)");
    }

    @AfterAll
    void stop() {
        sandbox.close();
    }

    @Test
    @Order(1)
    void aThousandStatementsAcrossRestartsAndAnOutageGiveAThousandRows() throws Exception {
        String old = trino.generation();
        List<Traffic.Sent> sent;
        try (Traffic traffic = new Traffic(administrator)) {
            traffic.send(50);
            traffic.sendDuring(100, this::deleteTheWritersPod);
            traffic.sendDuring(200, this::startASuccessorAndHoldIt);

            lake.cutOff();
            traffic.sendDuring(100, () -> {
                awaitTheWritersFailure();
                deleteTheWritersPod();
            });
            traffic.send(50);
            traffic.sendDuring(150, () -> drainUntilOnlyRecordsAreLeft(old));
            assertNoneDroppedOrLogged();
            assertThat(sum(pods(ROUTER), SPOOLED))
                    .as("records that the routers have to hand over")
                    .isPositive();
            traffic.sendDuring(200, this::restartTheRouter);

            assertThat(sum(pods(WRITER), "roundhouse_audit_written_records_total"))
                    .isZero();
            assertThat(sum(List.of(sandbox.get(Pod.class, old + "-coordinator")), SPOOLED))
                    .as("records that keep the old generation")
                    .isPositive();
            assertNoneDroppedOrLogged();
            traffic.sendDuring(150, () -> {
                lake.reconnect();
                trino.awaitReplaced(old);
            });
            sent = traffic.sent();
        }
        assertThat(sent).hasSize(1000);

        // Trino's connections to the database ended with the outage, which it may learn from a failed query.
        patiently("the rows")
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(3))
                .ignoreExceptionsInstanceOf(SQLException.class)
                .untilAsserted(
                        () -> assertThat(Row.readAs(administrator).size()).isGreaterThanOrEqualTo(1000));
        patiently("the spools to empty").until(() -> sum(sources(), SPOOLED) == 0);
        List<Row> rows = Row.readAs(administrator);

        assertOneRowForEach(sent, rows);
        assertThat(rows.stream().map(Row::generation).distinct()).contains(old, trino.generation());
        assertThat(administrator.value(
                        "SELECT count(*) FROM %s WHERE strpos(concat_ws(' ', sql_text, prepared_sql, error_message), '%s') > 0 AND user_name <> current_user"
                                .formatted(Row.TABLE, Script.SECRET)))
                .isEqualTo("0");
        assertNoneDroppedOrLogged();
        sandbox.awaitReady(AuditLog.class, LOG);
    }

    @Test
    @Order(2)
    void onlyAnAdministratorMayUseTheTableOnEitherEngine() throws SQLException {
        String count = "SELECT count(*) FROM " + Row.TABLE;
        for (Client keeper : List.of(administrator, onSpark(administrator))) {
            patiently("the engine to connect again")
                    .atMost(Duration.ofMinutes(1))
                    .ignoreExceptionsInstanceOf(SQLException.class)
                    .until(() -> Long.parseLong(keeper.value(count)) > 0);
            for (String sql : List.of(count, "DELETE FROM " + Row.TABLE, "DROP TABLE " + Row.TABLE)) {
                assertThatThrownBy(() -> keeper.as("ana").column(sql)).hasMessageContaining("administrators");
            }
            assertThat(keeper.as("ana").value("SELECT count(*) FROM " + Script.EVENTS))
                    .isEqualTo("3");
        }
    }

    @Test
    @Order(3)
    void theConsoleHasTheClustersAndAQueryOfAGenerationThatIsGone() throws Exception {
        String id = administrator.value(
                "SELECT min(query_id) FROM %s WHERE user_name = 'ana' AND engine = 'trino' AND generation <> '%s'"
                        .formatted(Row.TABLE, trino.generation()));
        assertThat(id).isNotNull();

        assertThat(wholeAnswer("ana", "queries/" + id).at("/query/id").asText()).isEqualTo(id);
        assertThat(wholeAnswer("admin", "queries/" + id)
                        .at("/query/client/user")
                        .asText())
                .isEqualTo("ana");
        assertThat(wholeAnswer("bo", "queries/" + id).hasNonNull("query")).isFalse();
        assertThat(wholeAnswer("bo", "queries").findValuesAsText("user"))
                .hasSize(50)
                .containsOnly("bo");
        JsonNode groups = wholeAnswer("bo", "groups");
        assertThat(groups.findValues("summary"))
                .extracting(summary -> summary.get("name").asText() + " "
                        + summary.get("engine").asText())
                .containsExactly("adhoc trino", "etl spark");
        assertThat(groups.toString()).contains(trino.generation());
    }

    @Test
    @Order(4)
    void aSecondAuditLogDoesNothingAndWithNoneRecordsGoToTheLogsWithNoRestart() {
        sandbox.apply(manifest("AuditLog", "another", "{catalog: lake}"));
        assertThat(sandbox.awaitProblem(AuditLog.class, "another", "SecondAuditLog"))
                .contains(LOG);
        sandbox.delete(AuditLog.class, "another");
        List<String> before = names(sources());

        sandbox.delete(AuditLog.class, LOG);

        for (Map.Entry<String, Client> engine : Map.of("coordinator", administrator, "driver", onSpark(administrator))
                .entrySet()) {
            patiently("a record in the log of the " + engine.getKey())
                    .pollInterval(Duration.ofSeconds(2))
                    .untilAsserted(() -> {
                        engine.getValue().column("SELECT 'for the log'");
                        String pod = names(sandbox.pods(engine.getKey())).getFirst();
                        assertThat(sandbox.kubectl("logs", "--tail=100", pod).lines())
                                .anyMatch(line -> line.startsWith("{") && line.contains("SELECT 'for the log'"));
                    });
        }
        patiently("the writer to go").until(() -> pods(WRITER).isEmpty());
        assertThat(names(sources())).isEqualTo(before);
    }

    private JsonNode wholeAnswer(String user, String call) {
        return patiently("every source to answer " + call)
                .atMost(Duration.ofMinutes(1))
                .until(
                        () -> new ConsoleApi(administrator.as(user)).get(call),
                        answer -> answer.required("missing").isEmpty());
    }

    private static void assertOneRowForEach(List<Traffic.Sent> sent, List<Row> rows) {
        assertThat(rows.stream().map(Row::id)).doesNotHaveDuplicates();
        Map<String, Row> byId = rows.stream().collect(Collectors.toMap(Row::id, Function.identity()));
        for (Traffic.Sent statement : sent) {
            List<Row> found = statement.ids().stream()
                    .flatMap(id -> Stream.ofNullable(byId.remove(id)))
                    .toList();
            assertThat(found).as("the rows of %s", statement).singleElement().satisfies(row -> {
                assertThat(row.facts()).isEqualTo(statement.expected());
                assertThat(Stream.of(row.id(), row.routerQueryId())).containsAll(statement.ids());
            });
        }
        assertThat(byId.values()).as("rows of no statement").isEmpty();
        assertThat(rows.size()).isEqualTo(1000);
    }

    /** It loads its catalogs before the outage, and takes over during it. */
    private void startASuccessorAndHoldIt() {
        trino.annotate(Restarts.GRACEFUL, "1");
        trino.awaitPhase(Generation.Phase.Starting);
        trino.annotate(Cluster.PAUSED, "true");
        patiently("the new coordinator")
                .until(() -> sandbox.pods("coordinator").stream()
                                .filter(Readiness::isPodReady)
                                .count()
                        == 2);
    }

    private void drainUntilOnlyRecordsAreLeft(String old) {
        trino.annotate(Cluster.PAUSED, null);
        sandbox.awaitCondition(
                TrinoCluster.class,
                LoadedCluster.NAME,
                Condition.PROGRESSING,
                progressing -> progressing.message().contains(old + ": waiting for audit records"));
    }

    /** The writer's node may have heard of the outage a moment later than this one, and let it connect again. */
    private void awaitTheWritersFailure() {
        patiently("the AuditLog to tell of the outage")
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> {
                    lake.endConnections();
                    return sandbox.get(AuditLog.class, LOG)
                            .getStatus()
                            .condition(Condition.DEGRADED)
                            .filter(degraded -> degraded.reason().equals("StoreFailed"))
                            .isPresent();
                });
    }

    private void deleteTheWritersPod() {
        List<String> old = names(pods(WRITER));
        old.forEach(pod -> sandbox.delete(Pod.class, pod));
        awaitReplaced(WRITER, old);
    }

    private void restartTheRouter() {
        List<String> old = names(pods(ROUTER));
        sandbox.kubectl("rollout", "restart", "deployment/router");
        awaitReplaced(ROUTER, old);
        awaitRouting();
    }

    private void awaitReplaced(String application, List<String> old) {
        patiently("new pods in place of " + old).until(() -> {
            List<Pod> pods = pods(application);
            return pods.size() == old.size()
                    && Collections.disjoint(names(pods), old)
                    && pods.stream().allMatch(Readiness::isPodReady);
        });
    }

    private void awaitRouting() {
        sandbox.awaitCondition(
                QueryRouter.class,
                "router",
                Condition.READY,
                ready -> ready.message().equals("Routing to adhoc, etl"));
    }

    private void assertNoneDroppedOrLogged() {
        assertThat(sum(sources(), "roundhouse_audit_dropped_total"))
                .as("dropped records")
                .isZero();
        assertThat(sum(sources(), "roundhouse_audit_records_total{destination=\"log\""))
                .as("logged records")
                .isZero();
    }

    private List<Pod> sources() {
        return Stream.of(pods(ROUTER), sandbox.pods("coordinator"), sandbox.pods("driver"))
                .flatMap(List::stream)
                .toList();
    }

    private List<Pod> pods(String application) {
        return Sandbox.CLIENT
                .pods()
                .inNamespace(sandbox.name)
                .withLabel("app.kubernetes.io/name", application)
                .list()
                .getItems();
    }

    private static List<String> names(List<Pod> pods) {
        return pods.stream().map(pod -> pod.getMetadata().getName()).toList();
    }

    private static Client onSpark(Client client) {
        return client.with("clientTags", "spark");
    }

    /** Each of the pods has to have the one series that begins so. */
    private static double sum(List<Pod> pods, String series) {
        assertThat(pods).isNotEmpty();
        return pods.stream()
                .map(pod -> scrape(pod)
                        .lines()
                        .filter(line -> line.startsWith(series))
                        .collect(MoreCollectors.onlyElement()))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    private static String scrape(Pod pod) {
        URI uri = URI.create("http://" + pod.getStatus().getPodIP() + ":" + MetricsPort.NUMBER + "/metrics");
        try (InputStream page = uri.toURL().openStream()) {
            return new String(page.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
