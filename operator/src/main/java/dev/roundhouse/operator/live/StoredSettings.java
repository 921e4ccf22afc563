package dev.roundhouse.operator.live;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.Settings;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.kube.UserSecrets;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/** Live settings as they are kept in a Secret, where a pod that starts finds them without the operator. */
public final class StoredSettings {
    public static final String FOLDER = "/etc/roundhouse";
    public static final String FILE = FOLDER + "/" + Settings.FILE_NAME;

    private static final String VOLUME = "roundhouse-settings";

    private StoredSettings() {}

    public static <S extends Settings> Optional<S> read(Children children, String secretName, Class<S> type) {
        return children.get(Secret.class, secretName).flatMap(secret -> read(UserSecrets.values(secret), type));
    }

    public static <S extends Settings> Optional<S> read(Map<String, String> valuesOfSecret, Class<S> type) {
        return Optional.ofNullable(valuesOfSecret.get(Settings.FILE_NAME)).flatMap(json -> {
            try {
                return Optional.of(Json.read(json, type));
            } catch (IllegalArgumentException edited) {
                return Optional.empty();
            }
        });
    }

    /**
     * Gives the wanted settings their revision: the stored one if nothing changed, and else a higher one. It follows
     * the clock, so that it still rises after the Secret was lost.
     */
    public static <S extends Settings> S revise(Optional<S> stored, LongFunction<S> wanted, Clock clock) {
        return stored.filter(settings -> Json.write(settings).equals(Json.write(wanted.apply(settings.revision()))))
                .orElseGet(() ->
                        wanted.apply(Math.max(stored.map(Settings::revision).orElse(0L) + 1, clock.millis())));
    }

    public static Secret secret(ObjectMeta metadata, Settings settings) {
        return UserSecrets.secret(metadata, Map.of(Settings.FILE_NAME, Json.write(settings)));
    }

    public static Volume volume(String secretName) {
        return new VolumeBuilder()
                .withName(VOLUME)
                .withNewSecret()
                .withSecretName(secretName)
                .endSecret()
                .build();
    }

    public static VolumeMount mount() {
        return new VolumeMountBuilder(Pods.mount(VOLUME, FOLDER))
                .withReadOnly(true)
                .build();
    }
}
