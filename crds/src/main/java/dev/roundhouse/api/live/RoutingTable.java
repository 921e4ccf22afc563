package dev.roundhouse.api.live;

import dev.roundhouse.api.router.QueryRouterSpec;
import java.util.List;

/** All that a router knows: its manifest, and the clusters that the operator runs for it. */
public record RoutingTable(long revision, QueryRouterSpec spec, List<ManagedBackend> backends) implements Settings {
    /** Where a router under the operator listens, whatever port its Service has. */
    public static final int MANAGED_PORT = 8080;

    /**
     * One generation of a cluster.
     *
     * @param name a DNS label that no other generation has, had or will have
     * @param accepting whether it takes new queries. Either way it serves those that it has, and their transactions
     */
    public record ManagedBackend(String name, String group, String url, boolean accepting) {}

    public RoutingTable with(long newRevision, List<ManagedBackend> newBackends) {
        return new RoutingTable(newRevision, spec, newBackends);
    }
}
