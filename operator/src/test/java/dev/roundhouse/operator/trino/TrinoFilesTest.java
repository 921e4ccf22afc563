package dev.roundhouse.operator.trino;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.api.trino.TrinoClusterSpec;
import dev.roundhouse.operator.Fixtures;
import dev.roundhouse.operator.kube.ProblemException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrinoFilesTest {
    @ParameterizedTest
    @CsvSource({"1Gi, 424", "2Gi, 1448", "2147483648, 1448", "4Gi, 3276", "64Gi, 52428", "8G, 6103"})
    void heapFollowsTheRolesOwnLimit(String limit, int heap) {
        Blueprint blueprint = blueprint(
                "workers: {resources: {limits: {memory: %s}}}, coordinator: {resources: {requests: {memory: 10Gi}}}"
                        .formatted(limit));

        assertThat(jvm(blueprint, Role.WORKER)).contains("-Xmx" + heap + "m");
        assertThat(jvm(blueprint, Role.COORDINATOR)).contains("-Xmx8192m");
    }

    @Test
    void aLimitThatTrinoCannotStartInIsNamed() {
        assertThatThrownBy(() -> TrinoFiles.of(
                        blueprint("coordinator: {resources: {limits: {memory: 500m}}}"), Role.COORDINATOR))
                .isInstanceOf(ProblemException.class)
                .hasMessageStartingWith("spec.coordinator.resources.limits.memory: Trino can't start in 500m");
    }

    @Test
    void aRolesSettingsWinOverTheClustersAndThoseOverTheDefaults() {
        Blueprint blueprint =
                blueprint("config: {a: all, query.max-memory-per-node: 1GB}, jvmOptions: [-Xmx1g, -XX:+UseZGC],"
                        + " workers: {config: {a: worker}, jvmOptions: [-Xmx2g]}");

        assertThat(config(blueprint, Role.COORDINATOR))
                .containsEntry("a", "all")
                .containsEntry("query.max-memory-per-node", "1GB");
        assertThat(config(blueprint, Role.WORKER)).containsEntry("a", "worker");
        assertThat(jvm(blueprint, Role.WORKER))
                .endsWith("-Xmx1g", "-XX:+UseZGC", "-Xmx2g")
                .doesNotContain("-XX:+UseG1GC");
    }

    @Test
    void theCoordinatorsFilesDoNotDependOnTheWorkers() {
        assertThat(TrinoFiles.of(
                        blueprint("workers: {replicas: 9, resources: {limits: {memory: 64Gi}}, config: {a: b}}"),
                        Role.COORDINATOR))
                .isEqualTo(TrinoFiles.of(blueprint(""), Role.COORDINATOR));
    }

    @Test
    void onlyTheCoordinatorOf476GoesWithoutItsFailureDetector() {
        TrinoCluster newer =
                Fixtures.resource(TrinoCluster.class, "adhoc", "{version: '483', coordinator: {}, workers: {}}");

        assertThat(config(blueprint(""), Role.COORDINATOR)).containsEntry("failure-detector.enabled", "false");
        assertThat(config(blueprint(""), Role.WORKER)).doesNotContainKey("failure-detector.enabled");
        assertThat(config(new Blueprint(newer, Blueprint.wanted(newer, Fixtures.INSTALLATION)), Role.COORDINATOR))
                .doesNotContainKey("failure-detector.enabled");
    }

    @Test
    void aUsersPathKeepsTheFunctionsOnIt() {
        assertThat(config(blueprint("config: {sql.path: lake.udfs}"), Role.COORDINATOR)
                        .get("sql.path"))
                .asString()
                .contains("lake.udfs", TrinoWiring.FUNCTION_CATALOG);
    }

    @Test
    void aLowTotalMemoryLimitPullsTheUserMemoryLimitDown() {
        assertThat(config(blueprint("config: {query.max-total-memory: 5GB}"), Role.COORDINATOR))
                .containsEntry("query.max-memory", "5GB");
    }

    @Test
    void everyPropertyAndFileThatTheOperatorDependsOnIsRefusedInASpec() throws IOException {
        String definition =
                Files.readString(Path.of(System.getProperty("roundhouse.root"), "crds/manifests/trinoclusters.yaml"));
        Set<String> overridable = Set.of(
                "query.max-memory",
                "query.max-memory-per-node",
                "memory.heap-headroom-per-node",
                "http-server.log.enabled",
                "failure-detector.enabled",
                TrinoWiring.SQL_PATH_PROPERTY);
        Blueprint blueprint = blueprint("encryptTraffic: true, accessControl: {}");

        assertThat(config(blueprint, Role.COORDINATOR).keySet())
                .filteredOn(key -> !overridable.contains(key))
                .isNotEmpty()
                .allSatisfy(key -> assertThat(definition.contains("'" + key + "'"))
                        .as("%s is reserved", key)
                        .isTrue());
        assertThat(TrinoFiles.of(blueprint, Role.COORDINATOR).keySet())
                .filteredOn(file -> !file.equals(TrinoWiring.GROUP_PROVIDER_FILE))
                .allSatisfy(file -> assertThat(definition.contains("'" + file + "'"))
                        .as("%s is reserved", file)
                        .isTrue());
    }

    @Property(seed = "476", tries = 300)
    void anyValueStaysOneValue(@ForAll("text") String value) {
        Map<Object, Object> expected = new HashMap<>(config(blueprint(""), Role.WORKER));
        expected.put("a", value);
        TrinoCluster cluster = Fixtures.cluster("adhoc", "config: {a: PLACE}");
        cluster.setSpec(Json.read(
                Json.write(cluster.getSpec()).replace("\"PLACE\"", Json.write(value)), TrinoClusterSpec.class));

        assertThat(config(new Blueprint(cluster, Blueprint.wanted(cluster, Fixtures.INSTALLATION)), Role.WORKER))
                .isEqualTo(expected);
    }

    @Provide
    Arbitrary<String> text() {
        return Arbitraries.of(
                        "\n",
                        "\r\n",
                        "\\",
                        "\\u000a",
                        "coordinator=true",
                        " ",
                        "#",
                        "!",
                        ":",
                        "é",
                        "日本",
                        "\u2028",
                        "😀",
                        "\0")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    private static Blueprint blueprint(String fields) {
        TrinoCluster cluster = Fixtures.cluster("adhoc", fields);
        return new Blueprint(cluster, Blueprint.wanted(cluster, Fixtures.INSTALLATION));
    }

    private static List<String> jvm(Blueprint blueprint, Role role) {
        return TrinoFiles.of(blueprint, role).get("jvm.config").lines().toList();
    }

    /** Reads the file as Trino does: the ConfigMap's UTF-8 bytes, as a properties stream. */
    private static Map<Object, Object> config(Blueprint blueprint, Role role) {
        Properties properties = new Properties();
        try {
            properties.load(new ByteArrayInputStream(
                    TrinoFiles.of(blueprint, role).get("config.properties").getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Map.copyOf(properties);
    }
}
