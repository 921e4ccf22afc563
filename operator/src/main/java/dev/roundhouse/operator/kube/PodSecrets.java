package dev.roundhouse.operator.kube;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.SecretProjection;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The values that a pod takes from Secrets, through variables or through volumes other than the operator's. */
public final class PodSecrets {
    private PodSecrets() {}

    /** By Secret and key. A Secret that can't be found is left out. */
    public static Map<String, Map<String, String>> of(
            PodSpec pod, Function<String, Optional<Map<String, String>>> secrets) {
        Map<String, Map<String, String>> used = new TreeMap<>();
        BiConsumer<String, List<String>> use = (name, keys) -> Optional.ofNullable(name)
                .flatMap(secrets)
                .ifPresent(all -> used.computeIfAbsent(name, _ -> new TreeMap<>())
                        .putAll(keys.isEmpty() ? all : Maps.filterKeys(all, keys::contains)));
        for (Volume volume : pod.getVolumes()) {
            if (volume.getSecret() != null && !volume.getName().startsWith(Labels.MANAGER + "-")) {
                use.accept(
                        volume.getSecret().getSecretName(),
                        keys(volume.getSecret().getItems()));
            }
            for (VolumeProjection source : volume.getProjected() == null
                    ? List.<VolumeProjection>of()
                    : volume.getProjected().getSources()) {
                SecretProjection secret = source.getSecret();
                if (secret != null) {
                    use.accept(secret.getName(), keys(secret.getItems()));
                }
            }
        }
        for (Container container : Iterables.concat(pod.getInitContainers(), pod.getContainers())) {
            for (EnvVar variable : container.getEnv()) {
                if (variable.getValueFrom() != null && variable.getValueFrom().getSecretKeyRef() != null) {
                    var key = variable.getValueFrom().getSecretKeyRef();
                    use.accept(key.getName(), Collections.singletonList(key.getKey()));
                }
            }
            for (EnvFromSource source : container.getEnvFrom()) {
                if (source.getSecretRef() != null) {
                    use.accept(source.getSecretRef().getName(), List.of());
                }
            }
        }
        return used;
    }

    private static List<String> keys(List<KeyToPath> items) {
        return items.stream().map(KeyToPath::getKey).toList();
    }
}
