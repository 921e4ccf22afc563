package dev.roundhouse.e2e;

import static dev.roundhouse.e2e.Sandbox.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.common.collect.Iterables;
import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.e2e.support.Command;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Edits that need new pods, and what users can put into those pods. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReplacementE2e {
    private static final String PLUGIN_IMAGE = "roundhouse/greeting-plugin:1";

    private Sandbox sandbox;
    private Client client;

    @BeforeAll
    void startACluster() {
        sandbox = new Sandbox("replace");
        sandbox.apply(Sandbox.example("quickstart.yaml").replace("replicas: 2", "replicas: 1"));
        sandbox.awaitReady(Catalog.class, "tpch");
        sandbox.awaitReady(QueryRouter.class, "router");
        client = sandbox.client("router");
    }

    @AfterAll
    void removeTheNamespace() {
        sandbox.close();
    }

    @Test
    @Order(1)
    void aGenerationThatCannotStartGetsNoQueryAndGoesOnRevert() throws SQLException {
        Set<String> processes = sandbox.processes();
        sandbox.patch(TrinoCluster.class, "adhoc", "spec: {image: 'roundhouse/no-such-image:1'}");
        sandbox.awaitProblem(TrinoCluster.class, "adhoc", "ImagePullFailed");
        assertThat(client.value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);

        sandbox.patch(TrinoCluster.class, "adhoc", "spec: {image: null}");
        sandbox.awaitReady(TrinoCluster.class, "adhoc");
        patiently("the failed pods to go")
                .untilAsserted(() -> assertThat(sandbox.processes()).isEqualTo(processes));
    }

    @Test
    @Order(2)
    void aNewGenerationHasTheUsersSettingsAndTheOldOneFinishesItsQuery(@TempDir Path folder) throws Exception {
        loadPluginImage(folder);
        sandbox.kubectl("create", "serviceaccount", "lake");
        sandbox.kubectl("create", "configmap", "notes", "--from-literal=note=mounted");
        String old = sandbox.generation("adhoc");

        // More rows than the buffers hold, so the query can't end before the client reads on.
        try (Connection connection = client.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT orderkey, comment, clerk FROM tpch.sf100.orders")) {
            assertThat(rows.next()).isTrue();
            sandbox.patch(TrinoCluster.class, "adhoc", """
                    spec:
                      version: "483"
                      serviceAccountName: lake
                      imagePullSecrets: [{name: registry-login}]
                      config: {query.max-execution-time: 45m}
                      jvmOptions: [-Dgreeting=hello]
                      plugins: [{name: greeting, image: "%s"}]
                      volumes: [{name: notes, configMap: {name: notes}}]
                      volumeMounts: [{name: notes, mountPath: /notes}]
                      workers:
                        jvmOptions: [-Dgreeting=good day]
                        placement: {nodeSelector: {kubernetes.io/hostname: storage}}
                        podTemplate:
                          metadata: {labels: {team: data}}
                          spec: {containers: [{name: trino, env: [{name: GREETED, value: worker}]}]}
                    """.formatted(PLUGIN_IMAGE));
            sandbox.awaitReady(TrinoCluster.class, "adhoc");
            patiently("the routers to move")
                    .until(() -> !sandbox.get(QueryRouter.class, "router")
                            .getStatus()
                            .routesTo()
                            .contains(old));
            assertThat(client.value("SELECT version()")).isEqualTo("483");
            await("the old generation to stay for its query")
                    .during(Duration.ofSeconds(25))
                    .atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> sandbox.get(TrinoCluster.class, "adhoc")
                                    .getStatus()
                                    .generations()
                                    .size()
                            == 2);

            // Reading to the end would make the old coordinator wait out Trino's client timeout.
            for (int row = 0; row < 1_000_000; row++) {
                assertThat(rows.next()).isTrue();
            }
        }
        patiently("the old generation to go").until(() -> sandbox.get(Service.class, old) == null);
        assertThat(sandbox.kubectl("get", "all,configmaps,secrets,networkpolicies,poddisruptionbudgets", "-o", "name"))
                .doesNotContain(old);

        assertThat(client.value("SELECT DISTINCT greeting() FROM tpch.tiny.nation"))
                .isEqualTo("good day worker");
        Pod worker = Iterables.getOnlyElement(sandbox.pods("worker"));
        assertThat(worker.getSpec().getNodeName()).isEqualTo("storage");
        assertThat(worker.getSpec().getServiceAccountName()).isEqualTo("lake");
        assertThat(worker.getSpec().getImagePullSecrets()).containsExactly(new LocalObjectReference("registry-login"));
        assertThat(worker.getMetadata().getLabels()).containsEntry("team", "data");
        assertThat(sandbox.kubectl("exec", worker.getMetadata().getName(), "-c", "trino", "--", "cat", "/notes/note"))
                .isEqualTo("mounted");
        try (Connection connection = client.connect();
                Statement statement = connection.createStatement();
                ResultSet session = statement.executeQuery("SHOW SESSION LIKE 'query_max_execution_time'")) {
            assertThat(session.next()).isTrue();
            assertThat(session.getString("Value")).isEqualTo("45.00m");
        }
    }

    @Test
    @Order(3)
    void theRoutersServiceAndIngressFollowItsSpec() throws SQLException {
        sandbox.patch(
                QueryRouter.class,
                "router",
                "spec: {port: 80, service: {type: NodePort}, ingress: {host: sql.example.com, tlsSecretName: sql}}");
        sandbox.awaitReady(QueryRouter.class, "router");

        assertThat(sandbox.get(Service.class, "router").getSpec().getType()).isEqualTo("NodePort");
        assertThat(sandbox.get(Ingress.class, "router")
                        .getSpec()
                        .getTls()
                        .getFirst()
                        .getHosts())
                .containsExactly("sql.example.com");
        assertThat(sandbox.get(QueryRouter.class, "router").getStatus().url()).isEqualTo("https://sql.example.com");
        Client moved = new Client("router." + sandbox.name + ".svc:80", "ana");
        patiently("the new port").ignoreExceptions().until(moved::connects);
        assertThat(moved.value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);

        sandbox.patch(QueryRouter.class, "router", "spec: {ingress: null}");
        sandbox.awaitReady(QueryRouter.class, "router");
        assertThat(sandbox.list(Ingress.class)).isEmpty();
    }

    /** The add-on image is the base only because it is at hand and has cp. */
    private static void loadPluginImage(Path folder) throws Exception {
        Path jar = folder.resolve("greeting.jar");
        String classFile = GreetingPlugin.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                InputStream in = ClassLoader.getSystemResourceAsStream(classFile)) {
            out.putNextEntry(new JarEntry(classFile));
            in.transferTo(out);
            out.putNextEntry(new JarEntry("META-INF/services/io.trino.spi.Plugin"));
            out.write(GreetingPlugin.class.getName().getBytes(UTF_8));
        }
        Path archive = folder.resolve("image.tar");
        Jib.from(TarImage.at(Command.ROOT.resolve("engine-images/trino/plugin/target/jib-image.tar")))
                .addLayer(List.of(jar), "/plugin")
                .containerize(Containerizer.to(TarImage.at(archive).named(PLUGIN_IMAGE))
                        .setBaseImageLayersCache(folder.resolve("cache"))
                        .setApplicationLayersCache(folder.resolve("cache")));
        Command.check("e2e/cluster", "load", archive.toString());
    }
}
