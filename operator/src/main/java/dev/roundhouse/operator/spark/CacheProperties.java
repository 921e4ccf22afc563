package dev.roundhouse.operator.spark;

import static java.util.Comparator.comparingInt;

import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.spark.CacheSpec;
import dev.roundhouse.api.spark.SparkClusterSpec;
import dev.roundhouse.operator.kube.ProblemException;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What spec.cache comes to. The driver adds the keys, which it has from its catalogs. */
final class CacheProperties {
    private static final String LOCAL = "file://";

    private CacheProperties() {}

    static Map<String, String> of(SparkClusterSpec spec) {
        for (String name : List.of(CacheWiring.REWRITE_PROPERTY, CacheWiring.INEXACT_SUMS_PROPERTY)) {
            if (!spec.config().getOrDefault(name, "true").matches("(?i)true|false")) {
                throw SparkFiles.invalid("spec.config[" + name + "]", "it must be true or false");
            }
        }
        CacheSpec cache = spec.cache();
        if (cache == null) {
            return Map.of();
        }
        if (cache.location().startsWith(LOCAL)) {
            requireShared(spec, Path.of(cache.location().substring(LOCAL.length())));
        }
        Map<String, String> properties = new HashMap<>(Map.of(CacheWiring.LOCATION_PROPERTY, cache.location()));
        if (cache.catalog() != null) {
            properties.put(CacheWiring.CATALOG_PROPERTY, cache.catalog());
        }
        return properties;
    }

    private static void requireShared(SparkClusterSpec spec, Path folder) {
        VolumeMount mount = spec.volumeMounts().stream()
                .filter(candidate -> folder.startsWith(candidate.getMountPath()))
                .max(comparingInt(candidate -> Path.of(candidate.getMountPath()).getNameCount()))
                .orElseThrow(() -> notShared("no entry of spec.volumeMounts holds " + folder));
        if (Boolean.TRUE.equals(mount.getReadOnly())) {
            throw notShared("the volume " + mount.getName() + " is mounted read-only");
        }
        if (spec.volumes().stream().noneMatch(volume -> mount.getName().equals(volume.getName()) && isShared(volume))) {
            throw notShared("each pod has a volume " + mount.getName() + " of its own");
        }
    }

    private static boolean isShared(Volume volume) {
        return Stream.of(
                        volume.getEmptyDir(),
                        volume.getEphemeral(),
                        volume.getConfigMap(),
                        volume.getSecret(),
                        volume.getProjected(),
                        volume.getDownwardAPI(),
                        volume.getImage())
                .allMatch(Objects::isNull);
    }

    private static ProblemException notShared(String cause) {
        return SparkFiles.invalid(
                "spec.cache.location",
                "a local folder has to be on a volume that the driver and the executors all write to, but " + cause);
    }
}
