package dev.roundhouse.e2e;

import static dev.roundhouse.e2e.Sandbox.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.trino.TrinoCluster;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes that only show later. They are all applied at once, and a sound cluster after them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BadInputE2e {
    private static final String LONGEST_CLUSTER = "c".repeat(41) + "-" + "c".repeat(21);
    private static final String LONGEST_ROUTER = "r".repeat(63);
    private static final String LONGEST_CATALOG = "t".repeat(253);

    /** No line of it may become a property, and no quote may end a string. */
    private static final String AWKWARD = "it's \"é\" \\ ') --\ncoordinator=false\nnot.a.property=1";

    private static final String ONE_POD = "workers: {replicas: 0}, version: \"476\"";
    private static final String SMALL = "resources: {requests: {cpu: 50m, memory: 256Mi}, limits: {memory: 1536Mi}}";

    private Sandbox sandbox;

    @BeforeAll
    void applyEverything() {
        sandbox = new Sandbox("bad");
        sandbox.putSecret("tuning", "limit", "s3cret-number");
        sandbox.kubectl("create", "service", "clusterip", "taken", "--tcp=5432");
        String awkward = Sandbox.CLIENT.getKubernetesSerialization().asJson(AWKWARD);
        sandbox.apply(broken("image", "image: roundhouse/no-such-image:1", "")
                + broken("placement", "", "placement: {nodeSelector: {disk: papyrus}}")
                + broken("env", "env: [{name: A, valueFrom: {secretKeyRef: {name: absent-env, key: a}}}]", "")
                + broken(
                        "volume",
                        "volumes: [{name: a, secret: {secretName: absent-volume}}], volumeMounts: [{name: a, mountPath: /a}]",
                        "")
                + broken("account", "serviceAccountName: absent-account", "")
                + broken("misspelt", "", "podTemplate: {spec: {hostAlias: []}}")
                + broken("mistyped", "", "podTemplate: {spec: {hostAliases: 7}}")
                + broken("privileged", "", "podTemplate: {spec: {hostPID: true}}")
                + broken(
                        "property",
                        "config: {query.max-memory-per-nod: 1GB, query.max-length: '${ENV:LIMIT}'}, env: [{name: LIMIT, valueFrom: {secretKeyRef: {name: tuning, key: limit}}}]",
                        "")
                + broken("heap", "jvmOptions: [-Xmx24m]", "")
                + manifest(
                        "TrinoCluster", "memory", "{version: \"476\", workers: {resources: {limits: {memory: 128Mi}}}}")
                + manifest("QueryRouter", "taken", "{authentication: {type: None}, rules: [{name: all, route: sound}]}")
                + manifest(
                        "QueryRouter",
                        "lost",
                        "{replicas: 1, authentication: {type: None}, rules: [{name: all, route: nowhere}]}")
                + manifest("Catalog", "connector", "{connector: no_such_connector}")
                + manifest(
                        "Catalog",
                        "option",
                        "{connector: memory, properties: {memory.no-such-option: %s}}".formatted(awkward))
                + manifest(
                        "Catalog", "key", "{connector: memory, secretProperties: {a: {name: tuning, key: absent-key}}}")
                + manifest("Catalog", LONGEST_CATALOG, "{connector: tpch}")
                + manifest("Catalog", "tpch", "{connector: tpch}")
                + manifest(
                        "TrinoCluster",
                        LONGEST_CLUSTER,
                        "{version: \"476\", group: sound, coordinator: {%s}, workers: {%s}, config: {node.location: %s}}"
                                .formatted(SMALL, SMALL, awkward))
                + manifest(
                        "QueryRouter",
                        LONGEST_ROUTER,
                        "{replicas: 1, authentication: {type: None}, rules: [{name: guests, match: {users: [guest]}, deny: %s}, {name: all, route: sound}]}"
                                .formatted(awkward)));
    }

    @AfterAll
    void removeTheNamespace() {
        sandbox.close();
    }

    @Test
    @Order(1)
    void aSoundClusterWithTheLongestNamesAndAwkwardTextServesAmongBrokenOnes() throws SQLException {
        sandbox.awaitReady(TrinoCluster.class, LONGEST_CLUSTER);
        sandbox.awaitReady(Catalog.class, "tpch");
        sandbox.awaitReady(Catalog.class, LONGEST_CATALOG);
        sandbox.awaitReady(QueryRouter.class, LONGEST_ROUTER);

        Client client = sandbox.client(LONGEST_ROUTER);
        assertThat(client.value(Sandbox.Q6.replace("tpch", LONGEST_CATALOG))).isEqualTo(Sandbox.Q6_ANSWER);
        assertThatThrownBy(() -> client.as("guest").column("SELECT 1")).hasMessageContaining(AWKWARD);
    }

    @ParameterizedTest(name = "{0}")
    @Order(2)
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            image      | ImagePullFailed    | roundhouse/no-such-image:1
            placement  | Unschedulable      | didn't match Pod's node affinity/selector
            env        | PodSetupFailed     | secret "absent-env" not found
            volume     | PodSetupFailed     | secret "absent-volume" not found
            account    | Refused            | serviceaccount "absent-account" not found
            misspelt   | Refused            | .spec.hostAlias: field not declared
            mistyped   | InvalidPodTemplate | spec.coordinator.podTemplate.spec.hostAliases
            privileged | Refused            | violates PodSecurity
            property   | Crashed            | Configuration property 'query.max-memory-per-nod' was not used
            heap       | MemoryTooSmall     | OutOfMemoryError
            memory     | MemoryTooSmall     | spec.workers.resources.limits.memory: Trino can't start in 128Mi
            """)
    void aClusterSaysWhatIsWrong(String cluster, String reason, String cause) {
        assertThat(sandbox.awaitProblem(TrinoCluster.class, cluster, reason))
                .contains(cause)
                .doesNotContain("s3cret-number");
    }

    @ParameterizedTest(name = "{0}")
    @Order(3)
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            connector | RejectedByTrino | No factory for connector 'no_such_connector'
            option    | RejectedByTrino | Configuration property 'memory.no-such-option' was not used
            key       | SecretMissing   | the Secret tuning has no key absent-key
            """)
    void aCatalogSaysWhatIsWrong(String catalog, String reason, String cause) {
        assertThat(sandbox.awaitProblem(Catalog.class, catalog, reason)).contains(cause);
    }

    @Test
    @Order(4)
    void aLaterCatalogCannotTakeAWorkingName() throws SQLException {
        sandbox.apply(manifest("Catalog", "rival", "{connector: memory, name: tpch}"));

        assertThat(sandbox.awaitProblem(Catalog.class, "rival", "NameTaken")).contains("the Catalog tpch has it");
        assertThat(sandbox.client(LONGEST_ROUTER).value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);
    }

    @Test
    @Order(5)
    void aRouterSaysWhatIsWrongAndTakesNothingOver() {
        assertThat(sandbox.awaitProblem(QueryRouter.class, "lost", "UnknownGroup"))
                .contains("nowhere");
        assertThat(sandbox.awaitProblem(QueryRouter.class, "taken", "NameTaken"))
                .contains("Service taken");
        assertThat(sandbox.get(Service.class, "taken").getMetadata().getOwnerReferences())
                .isEmpty();
    }

    @Test
    @Order(6)
    void aRouterPodThatRestartsAfterARefusedEditHasTheLastGoodRules() throws SQLException {
        String twice = "{name: %s, external: [{name: same, url: 'http://127.0.0.1:1'}]}";
        sandbox.patch(
                QueryRouter.class,
                LONGEST_ROUTER,
                "spec: {groups: [" + twice.formatted("a") + ", " + twice.formatted("b") + "]}");
        assertThat(sandbox.awaitProblem(QueryRouter.class, LONGEST_ROUTER, "InvalidRules"))
                .contains("cluster names must be unique");

        sandbox.kubectl("delete", "pods", "-l", "app.kubernetes.io/instance=" + LONGEST_ROUTER);
        assertThat(sandbox.client(LONGEST_ROUTER).value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);
    }

    @Test
    @Order(7)
    void aMendedSpecStartsAndTheBrokenGenerationGoes() {
        String broken = sandbox.generation("property");
        sandbox.patch(TrinoCluster.class, "property", "spec: {config: null, workers: {replicas: 1, " + SMALL + "}}");

        sandbox.awaitReady(TrinoCluster.class, "property");
        Sandbox.patiently("the broken generation to go").until(() -> sandbox.get(Service.class, broken) == null);
        assertThat(sandbox.get(Pod.class, broken + "-coordinator")).isNull();
    }

    private static String broken(String name, String clusterFields, String coordinatorFields) {
        return manifest(
                "TrinoCluster",
                name,
                "{%s, coordinator: {%s, %s}, %s}".formatted(ONE_POD, SMALL, coordinatorFields, clusterFields));
    }
}
