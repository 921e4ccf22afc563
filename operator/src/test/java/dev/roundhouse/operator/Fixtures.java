package dev.roundhouse.operator;

import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.kube.Installation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;
import java.util.Optional;

/** Resources as the API server would hand them over. */
public final class Fixtures {
    public static final Installation INSTALLATION =
            new Installation("roundhouse-system", Optional.empty(), "lease", "router:1", "addon:1", "trinodb/trino");

    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    private Fixtures() {}

    /** The spec is YAML in flow style. */
    public static <T extends HasMetadata> T resource(Class<T> type, String name, String spec) {
        return parse(
                type,
                "{metadata: {name: %s, namespace: sql, uid: uid-%s, generation: 1}, spec: %s}"
                        .formatted(name, name, spec));
    }

    /** Roles that the fields leave out get the defaults that the API server would give them. */
    public static TrinoCluster cluster(String name, String fields) {
        return resource(
                TrinoCluster.class,
                name,
                "{version: '476', %s%s%s}"
                        .formatted(
                                fields.contains("coordinator: {") ? "" : "coordinator: {}, ",
                                fields.contains("workers: {") ? "" : "workers: {replicas: 1}, ",
                                fields));
    }

    public static <T> T parse(Class<T> type, String yaml) {
        return SERIALIZATION.convertValue(SERIALIZATION.unmarshal("---\n" + yaml, Map.class), type);
    }
}
