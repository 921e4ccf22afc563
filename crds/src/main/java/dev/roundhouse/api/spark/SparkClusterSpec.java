package dev.roundhouse.api.spark;

import static dev.roundhouse.api.common.OnChange.Effect.LIVE;
import static dev.roundhouse.api.common.OnChange.Effect.REPLACE;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.cluster.ClusterSpec;
import dev.roundhouse.api.common.Absent;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.ItemFormat;
import dev.roundhouse.api.common.KubernetesField;
import dev.roundhouse.api.common.OnChange;
import dev.roundhouse.api.pushdown.PushdownCluster;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@ValidationRule(
        value = "!has(self.volumeMounts) || self.volumeMounts.all(m, has(m.name) && has(m.mountPath))",
        message = "each mount needs a name and a mountPath",
        fieldPath = ".volumeMounts")
@ValidationRule(
        value =
                "!has(self.suspendAfterIdleSeconds) || !has(self.connect) || !has(self.connect.enabled) || !self.connect.enabled",
        message =
                "a cluster with Spark Connect can't be suspended: its clients pass no router, and so would not wake it",
        fieldPath = ".suspendAfterIdleSeconds")
public record SparkClusterSpec(
        @OnChange(REPLACE)
        @Required
        @Size(max = 16)
        @ValidationRule(value = "self.matches('^4[.]1[.][0-9]+$')", message = "Spark 4.1 is needed, such as \"4.1.2\"")
        @JsonPropertyDescription("The Spark release, of the 4.1 line. 4.1.2 is tested.")
        String version,

        @OnChange(REPLACE)
        @Pattern(Api.NAME_PATTERN)
        @Size(max = Api.NAME_LENGTH)
        @JsonPropertyDescription(
                "The group that the cluster serves, which router rules name. The cluster's name when absent. A group has one kind of engine.")
        @Nullable
        String group,

        @OnChange(LIVE)
        @Min(1)
        @Max(1000)
        @JsonPropertyDescription("Its share of the group's load, against the other clusters' weights. 1 when absent.")
        @Nullable
        Integer weight,

        @OnChange(REPLACE)
        @Pattern(Api.IMAGE_PATTERN)
        @JsonPropertyDescription(
                "An image of that release, laid out as apache/spark is. That image, tagged with the version, when absent.")
        @Nullable
        String image,

        @OnChange(REPLACE)
        @KubernetesField("pod.spec.imagePullSecrets")
        @JsonPropertyDescription("Secrets with which to pull the images.")
        List<LocalObjectReference> imagePullSecrets,

        @OnChange(REPLACE)
        @Size(max = 253)
        @Pattern(Api.OBJECT_NAME_PATTERN)
        @JsonPropertyDescription(
                "The pods' service account, which is given the right to manage the namespace's pods. One for each generation when absent. Only the driver gets its token.")
        @Nullable
        String serviceAccountName,

        @OnChange(REPLACE)
        @Default("{}")
        @JsonPropertyDescription("The driver, which plans queries and serves their results.")
        DriverSpec driver,

        @OnChange(REPLACE)
        @Default("{}")
        @JsonPropertyDescription("The executors, which Spark adds and removes by its load.")
        ExecutorsSpec executors,

        @OnChange(LIVE) @Default("{}") @JsonPropertyDescription("How changes that need new pods are carried out.")
        SparkRolloutSpec rollout,

        @OnChange(LIVE)
        @Min(10)
        @JsonPropertyDescription(
                "After how long without a query the cluster's pods are removed. A query that a router gets for its group brings them back. Never when absent.")
        @Nullable
        Integer suspendAfterIdleSeconds,

        @OnChange(REPLACE)
        @Size(max = SparkRules.MAX_PROPERTIES)
        @ValidationRule(value = SparkRules.NOT_RESERVED, message = SparkRules.NOT_RESERVED_MESSAGE)
        @ValidationRule(value = SparkRules.PROPERTY_NAMES, message = SparkRules.PROPERTY_NAMES_MESSAGE)
        @JsonPropertyDescription(
                "Spark's properties. Values are strings, so quote numbers and booleans. Those that follow from other fields are refused.")
        Map<String, String> config,

        @OnChange(REPLACE)
        @Size(max = 128)
        @ValidationRule(value = SparkRules.NO_HEAP_SIZE, message = SparkRules.NO_HEAP_SIZE_MESSAGE)
        @ItemFormat(pattern = SparkRules.JVM_OPTION, maxLength = 4096)
        @JsonPropertyDescription(
                "JVM options of the driver and the executors, one to an item. They come after the generated ones, and so win.")
        List<String> jvmOptions,

        @OnChange(REPLACE)
        @Size(max = SparkRules.MAX_PROPERTIES)
        @ValidationRule(
                value = "self.all(k, k.matches('^[A-Za-z0-9_][A-Za-z0-9_.]*$'))",
                message = "a logger's name has only letters, digits, dots and underscores")
        @ItemFormat(pattern = "^(DEBUG|INFO|WARN|ERROR|OFF)$", maxLength = 5)
        @JsonPropertyDescription("Log levels by logger name: DEBUG, INFO, WARN, ERROR or OFF. DEBUG can print secrets.")
        Map<String, String> logLevels,

        @OnChange(REPLACE)
        @Size(max = 32)
        @ValidationRule(
                value = "self.all(k, k.matches('" + Api.PROPERTY_PATTERN + "'))",
                message = "a file's name has only letters, digits, dots, hyphens and underscores")
        @ValidationRule(value = SparkRules.NOT_OUR_FILES, message = SparkRules.NOT_OUR_FILES_MESSAGE)
        @JsonPropertyDescription(
                "Further files in Spark's configuration folder on every pod, by name, such as hdfs-site.xml.")
        Map<String, String> files,

        @OnChange(REPLACE)
        @Size(max = 64)
        @ValidationRule(
                value = "self.all(a, self.exists_one(b, a.name == b.name))",
                message = "the groups' names must be unique")
        @JsonPropertyDescription(
                "Fair-scheduler pools with limits. A query joins the first that matches, and is rejected if none does. One pool for all when absent.")
        List<PoolSpec> resourceGroups,

        @OnChange(REPLACE) @Default("{}") @JsonPropertyDescription("What SQL may do beyond tables and queries.")
        SqlSpec sql,

        @OnChange(REPLACE)
        @JsonPropertyDescription(
                "A native engine for the operators that it supports. Comet ships with Roundhouse; Gluten has to be in the image. None when absent.")
        @Nullable
        Accelerator accelerator,

        @OnChange(REPLACE)
        @Pattern(Api.NAME_PATTERN)
        @Size(max = PushdownCluster.NAME_LENGTH)
        @JsonPropertyDescription(
                "The PushdownCluster of this namespace to which scans, filters and aggregates may go. None when absent.")
        @Nullable
        String pushdown,

        @OnChange(REPLACE)
        @JsonPropertyDescription(
                "The relational cache, which answers queries from stored joins and cubes. Off when absent.")
        @Nullable
        CacheSpec cache,

        @OnChange(LIVE)
        @JsonPropertyDescription("Runs reads on Trino wherever it gives Spark's answer. Off when absent.")
        @Nullable
        OffloadSpec offload,

        @OnChange(REPLACE) @Default("{}") @JsonPropertyDescription("Spark Connect, for DataFrame clients.")
        ConnectSpec connect,

        @OnChange(REPLACE)
        @JsonPropertyDescription(
                "Whether traffic from routers to the driver uses TLS, with a generated certificate, and that among the pods Spark's own encryption.")
        boolean encryptTraffic,

        @OnChange(REPLACE)
        @KubernetesField("pod.spec.containers.env")
        @JsonPropertyDescription("Environment variables on every pod.")
        List<EnvVar> env,

        @OnChange(REPLACE)
        @KubernetesField("pod.spec.volumes")
        @JsonPropertyDescription("Further volumes of every pod.")
        List<Volume> volumes,

        @OnChange(REPLACE)
        @Size(max = 128)
        @KubernetesField("pod.spec.containers.volumeMounts")
        @JsonPropertyDescription("Where Spark sees those volumes.")
        List<VolumeMount> volumeMounts,

        @OnChange(LIVE)
        @KubernetesField("networkpolicy.spec.ingress.from")
        @JsonPropertyDescription(
                "Who else may reach the driver's SQL port. Without this, only its own pods, the namespace's routers and the operator may.")
        List<NetworkPolicyPeer> allowFrom)
        implements ClusterSpec {
    public SparkClusterSpec {
        imagePullSecrets = Absent.asEmpty(imagePullSecrets);
        config = Absent.asEmpty(config);
        jvmOptions = Absent.asEmpty(jvmOptions);
        logLevels = Absent.asEmpty(logLevels);
        files = Absent.asEmpty(files);
        resourceGroups = Absent.asEmpty(resourceGroups);
        env = Absent.asEmpty(env);
        volumes = Absent.asEmpty(volumes);
        volumeMounts = Absent.asEmpty(volumeMounts);
        allowFrom = Absent.asEmpty(allowFrom);
    }
}
