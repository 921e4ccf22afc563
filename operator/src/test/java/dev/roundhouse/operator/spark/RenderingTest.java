package dev.roundhouse.operator.spark;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.PushdownWiring;
import dev.roundhouse.api.live.SparkWiring;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.spark.SparkClusterSpec;
import dev.roundhouse.operator.Fixtures;
import dev.roundhouse.operator.cluster.Exposure;
import dev.roundhouse.operator.cluster.Templates;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderingTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"'' | 2048 | 0", "accelerator: Comet | 2048 | 768"})
    void anExecutorsPartsAddUpToItsLimit(String more, long limit, long offHeap) {
        Map<String, String> properties =
                SparkFiles.properties(blueprint("executors: {min: 1, resources: {limits: {memory: 2Gi}}}, " + more));

        assertThat(mebibytes(properties, "spark.memory.offHeap.size")).isEqualTo(offHeap);
        assertThat(mebibytes(properties, "spark.executor.memory")
                        + mebibytes(properties, "spark.executor.memoryOverhead")
                        + offHeap)
                .isEqualTo(limit);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "min: 0 | 1 | 1",
                "resources: {requests: {cpu: 100m}} | 1 | 0.1",
                "resources: {requests: {cpu: 1}, limits: {cpu: 2500m}} | 3 | 1",
                "cores: 8, resources: {limits: {cpu: 2}} | 8 | 2",
                "cores: 10 | 10 | 10"
            })
    void tasksAndTheCpuRequestFollowTheResources(String executors, String cores, String request) {
        assertThat(SparkFiles.properties(blueprint("executors: {" + executors + "}")))
                .containsEntry("spark.executor.cores", cores)
                .containsEntry("spark.kubernetes.executor.request.cores", request)
                .containsEntry("spark.dynamicAllocation.maxExecutors", "1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "driver: {resources: {limits: {memory: 1Gi}}} | MemoryTooSmall | spec.driver.resources.limits.memory",
                "executors: {resources: {limits: {memory: 900Mi}}} | MemoryTooSmall | spec.executors.resources.limits.memory",
                "config: {spark.roundhouse.sql.port: '1'} | InvalidConfig | spec.config[spark.roundhouse.sql.port]",
                "config: {spark.storage.decommission.enabled: 'false'} | InvalidConfig | spec.config[spark.storage.decommission.enabled]",
                "config: {spark.plugins: org.apache.spark.CometPlugin} | InvalidConfig | spec.config[spark.plugins]",
                "config: {spark.sql.cache.queryRewrite: 'on'} | InvalidConfig | spec.config[spark.sql.cache.queryRewrite]",
                "accelerator: Gluten | AcceleratorConflict | spec.accelerator",
                "executors: {podTemplate: {spec: {containers: 7}}} | InvalidPodTemplate | spec.executors.podTemplate.spec.containers"
            })
    void aMistakeNamesItsField(String fields, String reason, String field) {
        List<Problem> problems = new ArrayList<>();
        ProblemException.attempt(problems, () -> SparkFiles.of(blueprint(fields)));

        assertThat(problems).singleElement().returns(reason, Problem::reason).returns(field, Problem::subject);
    }

    @Test
    void everyPodCanReadThePushdownSecretAndStartsWithoutIt() {
        Blueprint blueprint = blueprint("pushdown: storage");
        String folder = SparkFiles.properties(blueprint).get(PushdownWiring.CLIENT_FOLDER_PROPERTY);

        assertThat(List.of(
                        SparkPods.driver(blueprint, "secret").getSpec(),
                        SparkPods.executor(blueprint).getSpec()))
                .allSatisfy(pod -> {
                    assertThat(pod.getContainers().getFirst().getVolumeMounts())
                            .contains(Pods.mount("roundhouse-pushdown", folder));
                    assertThat(pod.getVolumes())
                            .filteredOn(volume -> volume.getName().equals("roundhouse-pushdown"))
                            .singleElement()
                            .returns(
                                    "storage-pushdown-client",
                                    volume -> volume.getSecret().getSecretName())
                            .returns(true, volume -> volume.getSecret().getOptional());
                });
    }

    @Test
    void theCacheIsOffWithoutALocation() {
        assertThat(SparkFiles.properties(blueprint(""))).doesNotContainKey(CacheWiring.LOCATION_PROPERTY);
        assertThat(SparkFiles.properties(blueprint("cache: {location: 's3://caches/etl', catalog: lake}")))
                .containsEntry(CacheWiring.LOCATION_PROPERTY, "s3://caches/etl")
                .containsEntry(CacheWiring.CATALOG_PROPERTY, "lake");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /mnt/shared/cache       |
            /mnt/shared             |
            /mnt/shared-not/cache   | no entry of spec.volumeMounts holds /mnt/shared-not/cache
            /mnt/shared/tmp/cache   | each pod has a volume own of its own
            /mnt/to-read/cache      | the volume shared is mounted read-only
            """)
    void aLocalCacheNeedsASharedVolume(String folder, String cause) {
        List<Problem> problems = new ArrayList<>();
        ProblemException.attempt(
                problems,
                () -> SparkFiles.of(blueprint("cache: {location: 'file://" + folder + "'},"
                        + " volumes: [{name: shared, persistentVolumeClaim: {claimName: all}}, {name: own, emptyDir: {}}],"
                        + " volumeMounts: [{name: own, mountPath: /mnt/shared/tmp}, {name: shared, mountPath: /mnt/shared/},"
                        + " {name: shared, mountPath: /mnt/to-read, readOnly: true}]")));

        assertThat(problems)
                .hasSize(cause == null ? 0 : 1)
                .allSatisfy(problem -> assertThat(problem.message())
                        .startsWith("spec.cache.location")
                        .contains(cause));
    }

    @Test
    void glutenGetsItsPluginShuffleManagerAndMemory() {
        assertThat(SparkFiles.properties(blueprint(
                        "accelerator: Gluten, config: {spark.sql.ansi.enabled: 'false', spark.plugins: my.Plugin}")))
                .containsEntry("spark.shuffle.manager", "org.apache.spark.shuffle.sort.ColumnarShuffleManager")
                .containsEntry("spark.memory.offHeap.enabled", "true")
                .hasEntrySatisfying(
                        "spark.plugins",
                        plugins -> assertThat(plugins).endsWith("org.apache.gluten.GlutenPlugin,my.Plugin"));
    }

    @Test
    void aUsersValueStaysOneProperty() throws IOException {
        Properties read = new Properties();
        read.load(new StringReader(SparkFiles.of(blueprint("config: {spark.x: \"é\\\\\\nspark.authenticate false\"}"))
                .get(SparkWiring.PROPERTIES_FILE)));

        assertThat(read)
                .containsEntry("spark.x", "é\\\nspark.authenticate false")
                .containsEntry("spark.authenticate", "true");
    }

    @Test
    void onlyTheDriverGetsAToken() {
        Blueprint blueprint = blueprint("serviceAccountName: lake-writer");
        List<HasMetadata> objects = GenerationObjects.of(blueprint, "system");

        assertThat(SparkPods.driver(blueprint, "secret").getSpec())
                .returns("lake-writer", PodSpec::getServiceAccountName)
                .returns(true, PodSpec::getAutomountServiceAccountToken);
        assertThat(SparkPods.executor(blueprint).getSpec())
                .returns("lake-writer", PodSpec::getServiceAccountName)
                .returns(false, PodSpec::getAutomountServiceAccountToken);
        assertThat(only(RoleBinding.class, objects).getSubjects())
                .singleElement()
                .returns("lake-writer", subject -> subject.getName());
        assertThat(objects).noneMatch(ServiceAccount.class::isInstance);
    }

    @Test
    void connectIsOpenToOthersOnlyWhenAskedFor() {
        assertThat(portsOpenToOthers("")).containsExactlyInAnyOrder(8080, 9080, 9090);
        assertThat(portsOpenToOthers("connect: {enabled: true}, encryptTraffic: true"))
                .containsExactlyInAnyOrder(8443, 9080, 9090, 15002);
    }

    @Test
    void onlyLiveFieldsKeepTheGeneration() {
        SparkClusterSpec stored = blueprint("").template();

        assertThat(Stream.of(
                        "weight: 2",
                        "suspendAfterIdleSeconds: 60",
                        "rollout: {strategy: Recreate}",
                        "allowFrom: [{podSelector: {}}]",
                        "connect: {allowFrom: [{podSelector: {}}]}"))
                .allMatch(edit -> Templates.needNoReplacement(
                        stored, Fixtures.spark("etl", edit).getSpec()));
        assertThat(Stream.of(
                        "executors: {min: 1, max: 3}",
                        "sql: {allowCode: true}",
                        "resourceGroups: [{name: all}]",
                        "connect: {enabled: true}"))
                .noneMatch(edit -> Templates.needNoReplacement(
                        stored, Fixtures.spark("etl", edit).getSpec()));
    }

    private static Set<Integer> portsOpenToOthers(String fields) {
        Blueprint blueprint = blueprint(fields);
        List<NetworkPolicyIngressRule> rules = only(NetworkPolicy.class, GenerationObjects.of(blueprint, "system"))
                .getSpec()
                .getIngress();
        assertThat(rules)
                .filteredOn(rule -> rule.getPorts().isEmpty())
                .singleElement()
                .returns(List.of(Exposure.pods(blueprint.labels())), NetworkPolicyIngressRule::getFrom);
        return rules.stream()
                .flatMap(rule -> rule.getPorts().stream())
                .map(port -> port.getPort().getIntVal())
                .collect(toSet());
    }

    private static <T> T only(Class<T> type, List<HasMetadata> objects) {
        return objects.stream().filter(type::isInstance).map(type::cast).collect(MoreCollectors.onlyElement());
    }

    private static long mebibytes(Map<String, String> properties, String name) {
        return Long.parseLong(properties.getOrDefault(name, "0m").replace("m", ""));
    }

    private static Blueprint blueprint(String fields) {
        SparkCluster cluster = Fixtures.spark("etl", fields);
        return new Blueprint(cluster, Blueprint.wanted(cluster, Fixtures.INSTALLATION));
    }
}
