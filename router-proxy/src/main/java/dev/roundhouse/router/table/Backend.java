package dev.roundhouse.router.table;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.RoutingTable.History;
import org.jspecify.annotations.Nullable;

/**
 * A cluster, as one table has it.
 *
 * @param managed whether the operator runs it, so that it makes the records of its own queries
 * @param history absent for an external cluster, and while a managed one's Secret is missing
 * @param token proves to the cluster that a request is the router's
 * @param authority in PEM, the only one to trust for the cluster
 * @param rulings seals what a Spark driver and the router say about rules. Trino has none
 * @param offload where a Spark driver may run its reads
 * @param measured whether its load matters, because its group has a cap or a choice of clusters
 * @param prefix what the cluster is told to put in front of the paths of its follow-up URLs
 */
public record Backend(
        String name,
        String group,
        boolean accepting,
        int weight,
        boolean managed,
        @Nullable History history,
        @Nullable String token,
        @Nullable String authority,
        @Nullable LiveChannel rulings,
        @Nullable Offload offload,
        boolean measured,
        String prefix,
        Coordinator coordinator) {
    /** How every prefix begins. The backend's name follows. */
    public static final String PREFIX_START = "/cluster/";

    public boolean ready() {
        return accepting && coordinator.healthy();
    }

    public boolean isSpark() {
        return rulings != null;
    }

    public Load load() {
        return coordinator.load();
    }

    @Override
    public String toString() {
        return name;
    }
}
