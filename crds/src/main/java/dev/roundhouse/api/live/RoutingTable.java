package dev.roundhouse.api.live;

import dev.roundhouse.api.router.QueryRouterSpec;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that a router knows: its manifest, the Secrets that it refers to, and the clusters that the operator runs.
 *
 * @param heldGroups groups with a cluster that is suspended, or restarts as planned. Waiting for one does not count towards maxQueuedSeconds
 * @param sparkGroups groups whose clusters are Spark's, whether or not any is running
 */
public record RoutingTable(
        long revision,
        QueryRouterSpec spec,
        RouterCredentials credentials,
        List<ManagedBackend> backends,
        Set<String> heldGroups,
        Set<String> sparkGroups,
        AuditSettings audit)
        implements Settings {
    /** Where a router under the operator listens without TLS, whatever port its Service has. */
    public static final int MANAGED_PORT = 8080;

    /** Where it listens with TLS. The Service leads to one of the two, so turning TLS on restarts no pod. */
    public static final int MANAGED_TLS_PORT = 8443;

    /**
     * One generation of a cluster.
     *
     * @param name a DNS label that no other generation has, had or will have
     * @param accepting whether it takes new queries. Either way it serves those that it has, and their transactions
     * @param token given only to a router that authenticates, which speaks for its users as {@link RouterIdentity} says
     * @param authority in PEM, the only one to trust for an https URL
     * @param rulingKey of a Spark driver, given to every router: see {@link RouterIdentity#rulingKey}
     * @param history absent while its Secret is missing
     * @param offload of a Spark driver whose cluster names an offload group
     */
    public record ManagedBackend(
            String name,
            String group,
            String url,
            boolean accepting,
            int weight,
            @Nullable String token,
            @Nullable String authority,
            @Nullable String rulingKey,
            @Nullable History history,
            @Nullable Offload offload) {
        public ManagedBackend(
                String name,
                String group,
                String url,
                boolean accepting,
                int weight,
                @Nullable String token,
                @Nullable String authority,
                @Nullable String rulingKey,
                @Nullable History history) {
            this(name, group, url, accepting, weight, token, authority, rulingKey, history, null);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * Where a generation tells of its queries.
     *
     * @param url of its live port, with no path
     * @param key see {@link dev.roundhouse.api.audit.HistoryRequest#key}
     */
    public record History(String url, String key) {
        @Override
        public String toString() {
            return url;
        }
    }

    /** Sorted, so that equal tables give equal text. */
    public RoutingTable {
        heldGroups = Collections.unmodifiableSet(new TreeSet<>(heldGroups));
        sparkGroups = Collections.unmodifiableSet(new TreeSet<>(sparkGroups));
    }

    public RoutingTable with(AuditSettings newAudit) {
        return new RoutingTable(revision, spec, credentials, backends, heldGroups, sparkGroups, newAudit);
    }

    public RoutingTable with(
            long newRevision, List<ManagedBackend> newBackends, Set<String> newHeldGroups, Set<String> newSparkGroups) {
        return new RoutingTable(newRevision, spec, credentials, newBackends, newHeldGroups, newSparkGroups, audit);
    }
}
