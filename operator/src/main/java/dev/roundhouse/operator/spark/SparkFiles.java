package dev.roundhouse.operator.spark;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.MetricsPort;
import dev.roundhouse.api.live.PushdownWiring;
import dev.roundhouse.api.live.SparkWiring;
import dev.roundhouse.api.spark.Accelerator;
import dev.roundhouse.api.spark.Accelerators;
import dev.roundhouse.api.spark.SparkClusterSpec;
import dev.roundhouse.operator.cluster.Jvm;
import dev.roundhouse.operator.cluster.PropertiesFiles;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.live.StoredSettings;
import dev.roundhouse.operator.tls.GeneratedCertificate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The contents of Spark's configuration folder, which the driver and the executors share. It holds no secret. */
final class SparkFiles {
    static final String EXECUTOR_POD = "executor-pod.json";

    private static final String PLUGINS = "spark.plugins";

    private SparkFiles() {}

    static SparkWiring wiring(Blueprint blueprint) {
        return new SparkWiring(
                SparkWiring.ADDON_IN_IMAGE,
                SparkPods.CONF_FOLDER,
                SparkPods.SCRATCH_FOLDER,
                "0.0.0.0",
                blueprint.port(),
                LiveChannel.PORT,
                MetricsPort.NUMBER,
                StoredSettings.FILE,
                blueprint.isEncrypted() ? SparkPods.TLS_FOLDER + "/" + GeneratedCertificate.KEYSTORE : null,
                blueprint.servesConnect()
                        ? new SparkWiring.Connect(
                                SparkWiring.Connect.PORT,
                                SparkPods.CONNECT_TOKEN_FOLDER + "/" + ConnectKeeper.TOKEN,
                                SparkPods.CONNECT_TLS_FOLDER + "/" + GeneratedCertificate.KEYSTORE)
                        : null,
                blueprint.template().accelerator() == Accelerator.Comet);
    }

    static Map<String, String> of(Blueprint blueprint) {
        Map<String, String> files = new TreeMap<>(blueprint.template().files());
        files.put(SparkWiring.PROPERTIES_FILE, PropertiesFiles.text(properties(blueprint)));
        files.put(
                SparkWiring.LOG_FILE,
                PropertiesFiles.text(
                        SparkWiring.logProperties(blueprint.template().logLevels())));
        files.put(EXECUTOR_POD, Json.write(SparkPods.executor(blueprint)));
        return files;
    }

    static Map<String, String> properties(Blueprint blueprint) {
        SparkClusterSpec spec = blueprint.template();
        SparkWiring wiring = wiring(blueprint);
        PodMemory executor = PodMemory.of(Role.EXECUTOR, spec);
        Accelerators.Setup accelerator = accelerator(spec, executor);
        Map<String, String> fixed = new HashMap<>(Scheduling.fixed(blueprint));
        fixed.putAll(SparkWiring.jvmProperties(
                jvmOptions(spec, Role.DRIVER, accelerator), jvmOptions(spec, Role.EXECUTOR, accelerator)));
        if (spec.pushdown() != null) {
            fixed.put(PushdownWiring.CLIENT_FOLDER_PROPERTY, SparkPods.PUSHDOWN_FOLDER);
        }
        fixed.putAll(CacheProperties.of(spec));
        long driverHeap = PodMemory.of(Role.DRIVER, spec).usable();
        fixed.put("spark.driver.memory", driverHeap + "m");
        fixed.put("spark.executor.memory", (executor.usable() - accelerator.offHeapMebibytes()) + "m");
        fixed.put("spark.executor.memoryOverhead", executor.overhead() + "m");
        Stream.concat(fixed.keySet().stream(), wiring.fixedProperties().keySet().stream())
                .filter(spec.config()::containsKey)
                .sorted()
                .findFirst()
                .ifPresent(name -> {
                    throw invalid("spec.config[" + name + "]", "it is the operator's to set");
                });
        return wiring.properties(List.of(
                Scheduling.DEFAULTS,
                // Spark's 1g would let one plainly collected result, or a broadcast, fill a small heap.
                Map.of("spark.driver.maxResultSize", Math.min(1024, driverHeap / 4) + "m"),
                accelerator.plugins().isEmpty() ? Map.of() : Map.of(PLUGINS, String.join(",", accelerator.plugins())),
                spec.config(),
                accelerator.properties(),
                fixed));
    }

    private static Accelerators.Setup accelerator(SparkClusterSpec spec, PodMemory executor) {
        Accelerator accelerator = spec.accelerator();
        if (accelerator == null) {
            Accelerators.loadedBy(spec.config().getOrDefault(PLUGINS, "")).ifPresent(loaded -> {
                throw invalid(
                        "spec.config[" + PLUGINS + "]",
                        "turn " + loaded + " on with spec.accelerator, which also gives it memory and safe settings");
            });
            return new Accelerators.Setup(List.of(), Map.of(), List.of(), 0);
        }
        Accelerators.conflicts(accelerator, spec.config(), executor.usable()).stream()
                .findFirst()
                .ifPresent(conflict -> {
                    throw new ProblemException(new Problem("AcceleratorConflict", conflict.field(), conflict.cause()));
                });
        return Accelerators.setup(accelerator, spec.config(), executor.usable());
    }

    private static List<String> jvmOptions(SparkClusterSpec spec, Role role, Accelerators.Setup accelerator) {
        List<String> custom = Stream.concat(spec.jvmOptions().stream(), role.of(spec).jvmOptions().stream())
                .toList();
        List<String> options = new ArrayList<>(accelerator.jvmOptions());
        options.addAll(Jvm.collectorUnlessIn(custom));
        options.addAll(custom);
        // Spark hands an executor its options in variables.
        return role == Role.EXECUTOR ? options.stream().map(Pods::literal).toList() : options;
    }

    static ProblemException invalid(String field, String cause) {
        return new ProblemException(new Problem("InvalidConfig", field, cause));
    }
}
