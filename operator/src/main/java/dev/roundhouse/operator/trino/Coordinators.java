package dev.roundhouse.operator.trino;

import dev.roundhouse.api.trino.Generation;
import dev.roundhouse.api.trino.TrinoCluster;

/** Where others find a generation's coordinator. */
public final class Coordinators {
    private Coordinators() {}

    public static String url(TrinoCluster cluster, Generation generation) {
        return "http://" + host(cluster, generation) + ":" + TrinoFiles.HTTP_PORT;
    }

    static String host(TrinoCluster cluster, Generation generation) {
        return generation.name() + "." + cluster.getMetadata().getNamespace() + ".svc";
    }
}
