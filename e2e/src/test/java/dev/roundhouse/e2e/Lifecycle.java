package dev.roundhouse.e2e;

import static dev.roundhouse.e2e.Sandbox.CLIENT;
import static dev.roundhouse.e2e.Sandbox.manifest;
import static dev.roundhouse.e2e.Sandbox.patiently;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.function.SqlFunction;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.trino.Applied;
import dev.roundhouse.api.trino.TrinoCluster;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The quickstart from its first apply to its deletion. The steps share one cluster, and so have an order. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class Lifecycle {
    private static final String OWN_GROUP =
            "SELECT array_join(resource_group_id, '.') FROM system.runtime.queries WHERE \"user\" = current_user AND state = 'RUNNING'";
    private static final String ACTIVE_WORKERS =
            "SELECT node_id FROM system.runtime.nodes WHERE state = 'active' AND NOT coordinator";

    private final String version;
    Sandbox sandbox;
    Client client;

    Lifecycle(String version) {
        this.version = version;
    }

    @BeforeAll
    void applyTheQuickstart() {
        sandbox = new Sandbox("trino" + version);
        sandbox.apply(Sandbox.example("quickstart.yaml").replace("\"476\"", '"' + version + '"'));
        awaitServing();
        client = sandbox.client("router");
    }

    @AfterAll
    void removeTheNamespace() {
        sandbox.close();
    }

    @Test
    @Order(1)
    void workerPodsAnswerQ6ThroughTheRouter() throws SQLException {
        assertThat(client.as("q6").value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);

        assertThat(client.column("""
                        SELECT DISTINCT t.node_id FROM system.runtime.tasks t JOIN system.runtime.queries q ON t.query_id = q.query_id
                        WHERE q."user" = 'q6' AND t.processed_input_rows > 100""")).isNotEmpty().isSubsetOf(workerIds());
        assertThat(client.value("SELECT version()")).isEqualTo(version);
        assertThat(client.column(ACTIVE_WORKERS)).hasSize(2).containsExactlyInAnyOrderElementsOf(workerIds());
        assertThat(client.value(OWN_GROUP)).isEqualTo("everyone");
        assertThat(client.column("SELECT 1 FROM system.runtime.nodes WHERE coordinator"))
                .hasSize(1);
        assertThat(sandbox.kubectl("get", "trinocluster", "adhoc", "--no-headers"))
                .containsPattern("adhoc +" + version + " +adhoc +2 +2 +True +Serving");
        assertThat(sandbox.get(QueryRouter.class, "router").getStatus().readyReplicas())
                .isEqualTo(2);
    }

    @Test
    @Order(2)
    void noClientCanActAsTheOperator() throws SQLException {
        for (Client caller : List.of(client, sandbox.client(sandbox.generation("adhoc")))) {
            assertThatThrownBy(() -> caller.column("DROP CATALOG tpch")).hasMessageContaining("Access Denied");
            assertThatThrownBy(() -> caller.column("CREATE CATALOG mine USING tpch"))
                    .hasMessageContaining("Access Denied");
            assertThatThrownBy(() -> caller.as("roundhouse-operator").column("DROP CATALOG tpch"))
                    .hasMessageContaining("roundhouse-operator");
        }
        assertThat(client.column("SHOW CATALOGS")).containsExactlyInAnyOrder("system", "tpch");
    }

    @Test
    @Order(3)
    void catalogsAndTheirSecretsApplyWithNoRestartAndNoLeak() throws SQLException {
        Set<String> processes = sandbox.processes();
        sandbox.apply(manifest(
                        "Catalog",
                        "standard",
                        "{connector: tpch, name: tpch_standard, secretProperties: {tpch.column-naming: {name: naming, key: style}}}")
                + manifest("Catalog", "elsewhere", "{connector: tpch, groups: [reports]}"));
        assertThat(sandbox.awaitProblem(Catalog.class, "standard", "SecretMissing"))
                .contains("tpch.column-naming", "no Secret naming");
        sandbox.awaitReady(TrinoCluster.class, "adhoc");

        sandbox.putSecret("naming", "style", "sTaNdArD\n");
        sandbox.awaitReady(Catalog.class, "standard");
        assertThat(client.value("SELECT max(n_name) FROM tpch_standard.tiny.nation"))
                .isEqualTo("VIETNAM");
        assertThat(client.column("SHOW CATALOGS")).containsExactlyInAnyOrder("system", "tpch", "tpch_standard");

        sandbox.putSecret("naming", "style", "wrong-s3cret");
        assertThat(sandbox.awaitProblem(Catalog.class, "standard", "RejectedByTrino"))
                .containsIgnoringCase("naming");
        assertThat(client.value("SELECT max(n_name) FROM tpch_standard.tiny.nation"))
                .isEqualTo("VIETNAM");

        String visible = sandbox.kubectl("get", "configmaps,events,pods,roundhouse", "-o", "yaml")
                + Sandbox.OPERATOR.log()
                + sandbox.list(Pod.class).stream()
                        .map(pod -> sandbox.kubectl("logs", pod.getMetadata().getName()))
                        .collect(joining())
                + client.column("SELECT query FROM system.runtime.queries");
        assertThat(visible)
                .contains("tpch_standard", "SERVER STARTED")
                .doesNotContain("sTaNdArD")
                .doesNotContainIgnoringCase("wrong-s3cret");

        sandbox.delete(Catalog.class, "standard");
        patiently("the catalog to go")
                .until(() -> !client.column("SHOW CATALOGS").contains("tpch_standard"));
        assertThat(sandbox.processes()).isEqualTo(processes);
    }

    @Test
    @Order(4)
    void resourceGroupsAndRulesApplyWithNoRestart() throws SQLException {
        Set<String> processes = sandbox.processes();
        sandbox.patch(TrinoCluster.class, "adhoc", """
                spec:
                  resourceGroups:
                    rootGroups:
                      - {name: closed, hardConcurrencyLimit: 0}
                      - {name: people, hardConcurrencyLimit: 9, maxQueued: 9, subGroups: [{name: "${USER}", hardConcurrencyLimit: 2, maxQueued: 2}]}
                    selectors: [{user: "bot-.*", group: closed}, {group: "people.${USER}"}]
                """);
        sandbox.patch(
                QueryRouter.class,
                "router",
                "spec: {rules: [{name: no-guests, match: {users: ['guest*']}, deny: Ask for an account.}, {name: everyone, route: adhoc}]}");
        awaitServing();
        assertThat(client.value(OWN_GROUP)).isEqualTo("people.ana");
        assertThatThrownBy(() -> client.as("bot-1").column("SELECT 1"))
                .hasMessageContaining("Too many queued queries for \"closed\"");
        assertThatThrownBy(() -> client.as("guest7").column("SELECT 1"))
                .hasMessageContainingAll("no-guests", "Ask for an account.");

        sandbox.patch(TrinoCluster.class, "adhoc", "spec: {resourceGroups: {selectors: [{group: people.nobody}]}}");
        assertThat(sandbox.awaitProblem(TrinoCluster.class, "adhoc", "InvalidResourceGroups"))
                .contains("people.nobody");
        assertThat(client.value(OWN_GROUP)).isEqualTo("people.ana");

        sandbox.patch(TrinoCluster.class, "adhoc", "spec: {resourceGroups: null}");
        awaitServing();
        assertThat(client.value(OWN_GROUP)).isEqualTo("global");
        assertThat(sandbox.processes()).isEqualTo(processes);
    }

    @Test
    @Order(4)
    void functionsAndAccessRulesApplyWithNoRestart() throws SQLException {
        Set<String> processes = sandbox.processes();
        sandbox.apply(Sandbox.example("functions.yaml").split("---", -1)[0]);
        sandbox.awaitReady(SqlFunction.class, "net-price");
        assertThat(client.value("SELECT net_price(200, 0.25)")).isEqualTo("150.0");
        sandbox.patch(
                SqlFunction.class,
                "net-price",
                "spec: {definition: 'FUNCTION net_price(a double, b double) RETURNS double RETURN typo'}");
        assertThat(sandbox.awaitProblem(SqlFunction.class, "net-price", "RejectedByTrino"))
                .contains("typo");

        sandbox.patch(
                TrinoCluster.class,
                "adhoc",
                "spec: {accessControl: {tables: [{table: region, privileges: []}, {privileges: [SELECT]}]}}");
        awaitServing();
        assertThat(sandbox.get(TrinoCluster.class, "adhoc").getStatus().applied())
                .isEqualTo(new Applied(List.of("tpch"), List.of(), true, true));
        sandbox.patch(
                TrinoCluster.class, "adhoc", "spec: {accessControl: {tables: [{tabel: region, privileges: []}]}}");
        assertThat(sandbox.awaitProblem(TrinoCluster.class, "adhoc", "InvalidAccessControl"))
                .contains("tabel");

        assertThat(client.value("SELECT net_price(200, 0.25)")).isEqualTo("150.0");
        assertThatThrownBy(() -> client.column("TABLE tpch.tiny.region")).hasMessageContaining("Access Denied");
        sandbox.patch(TrinoCluster.class, "adhoc", "spec: {accessControl: null}");
        awaitServing();
        assertThat(client.column("TABLE tpch.tiny.region")).hasSize(5);
        assertThat(sandbox.processes()).isEqualTo(processes);
    }

    @Test
    @Order(5)
    void deletedAndEditedChildrenArePutBack() throws SQLException {
        Set<String> processes = sandbox.processes();
        String generation = sandbox.generation("adhoc");
        String files = generation + "-coordinator";
        String pod = generation + "-coordinator";
        Supplier<List<Object>> children = () -> List.of(
                sandbox.get(Secret.class, generation).getData(),
                sandbox.get(ConfigMap.class, files).getData(),
                sandbox.get(Service.class, generation).getSpec().getSelector(),
                sandbox.get(NetworkPolicy.class, generation).getSpec(),
                sandbox.get(PodDisruptionBudget.class, generation + "-worker").getSpec(),
                sandbox.get(Pod.class, pod).getMetadata().getLabels(),
                sandbox.get(Service.class, "router").getSpec().getSelector(),
                sandbox.get(PodDisruptionBudget.class, "router").getSpec());
        List<Object> original = children.get();

        sandbox.delete(Secret.class, generation);
        sandbox.delete(PodDisruptionBudget.class, generation + "-worker");
        sandbox.delete(PodDisruptionBudget.class, "router");
        sandbox.patch(ConfigMap.class, files, "data: {jvm.config: -Xmx1m, added.properties: a=b}");
        sandbox.patch(Service.class, generation, "spec: {selector: {extra: label}}");
        sandbox.patch(Service.class, "router", "{metadata: {labels: null}, spec: {selector: {extra: label}}}");
        sandbox.patch(NetworkPolicy.class, generation, "spec: {ingress: [{}]}");
        sandbox.patch(
                Pod.class,
                pod,
                "metadata: {labels: {app.kubernetes.io/component: other, app.kubernetes.io/managed-by: null}}");

        patiently("the repairs")
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(children.get()).isEqualTo(original));
        awaitServing();
        patiently("the Services to lead to their pods again")
                .ignoreExceptions()
                .until(() -> client.value(Sandbox.Q6).equals(Sandbox.Q6_ANSWER));
        assertThat(client.value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);
        assertThat(sandbox.processes()).isEqualTo(processes);
    }

    @Test
    @Order(6)
    void aDeletedWorkerFinishesItsQueryAndIsReplaced() throws SQLException {
        List<String> before = workerIds();
        // More rows than the buffers hold, so both workers are needed until the client reads on.
        try (Connection connection = client.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT orderkey, comment, clerk FROM tpch.sf100.orders")) {
            assertThat(rows.next()).isTrue();
            sandbox.kubectl(
                    "delete",
                    "pod",
                    "--wait=false",
                    sandbox.pods("worker").getFirst().getMetadata().getName());
            sandbox.awaitCondition(
                    TrinoCluster.class,
                    "adhoc",
                    Condition.PROGRESSING,
                    progress -> progress.message().contains("serves with 2 workers")
                            && progress.message().contains("1 query left"));
            // Reading to the end would make the cluster's deletion wait out Trino's client timeout.
            for (int row = 0; row < 1_000_000; row++) {
                assertThat(rows.next()).isTrue();
            }
        }
        patiently("the old worker to go").until(() -> !workerIds().contains(before.getFirst()));
        awaitServing();

        assertThat(workerIds()).hasSize(2).contains(before.getLast()).doesNotContain(before.getFirst());
        assertThat(client.column(ACTIVE_WORKERS)).containsExactlyInAnyOrderElementsOf(workerIds());
        assertThat(client.value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);
    }

    @Test
    @Order(7)
    void kubectlScaleChangesTheWorkers() throws SQLException {
        for (int workers : List.of(3, 1)) {
            sandbox.kubectl("scale", "trinocluster/adhoc", "--replicas=" + workers);
            awaitServing();
            patiently("the pods").until(() -> workerIds().size() == workers);

            assertThat(client.column(ACTIVE_WORKERS)).hasSize(workers).containsExactlyInAnyOrderElementsOf(workerIds());
            assertThat(client.value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);
            var scale = CLIENT.resources(TrinoCluster.class)
                    .inNamespace(sandbox.name)
                    .withName("adhoc")
                    .scale()
                    .getStatus();
            assertThat(scale.getReplicas()).isEqualTo(workers);
            assertThat(CLIENT.pods()
                            .inNamespace(sandbox.name)
                            .withLabelSelector(scale.getSelector())
                            .list()
                            .getItems())
                    .hasSize(workers);
        }
    }

    @Test
    @Order(8)
    void deletionLeavesNothingBehind() {
        String kinds =
                "all,configmaps,secrets,networkpolicies,poddisruptionbudgets,ingresses,endpointslices,roundhouse";
        assertThat(sandbox.kubectl("get", kinds, "-o", "name"))
                .contains("networkpolicy", "secret/adhoc-", "deployment.apps/router");

        sandbox.kubectl("delete", "roundhouse", "--all");

        patiently("the children to go")
                .pollInterval(Duration.ofSeconds(3))
                .untilAsserted(() -> assertThat(
                                sandbox.kubectl("get", kinds, "-o", "name").lines())
                        .isSubsetOf("configmap/kube-root-ca.crt", "secret/naming"));
    }

    private void awaitServing() {
        sandbox.awaitCondition(
                TrinoCluster.class,
                "adhoc",
                Condition.READY,
                ready -> ready.reason().equals("Serving"));
        sandbox.awaitReady(Catalog.class, "tpch");
        sandbox.awaitReady(QueryRouter.class, "router");
    }

    private List<String> workerIds() {
        return sandbox.pods("worker").stream()
                .map(pod ->
                        pod.getMetadata().getName() + "_" + pod.getMetadata().getUid())
                .toList();
    }
}
