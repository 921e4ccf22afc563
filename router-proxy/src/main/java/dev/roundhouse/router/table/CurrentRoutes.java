package dev.roundhouse.router.table;

import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.router.QueryRouterSpec;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the last good table. */
public final class CurrentRoutes {
    private final Consumer<Routes> listener;
    private volatile @Nullable Routes routes;

    public CurrentRoutes(Consumer<Routes> listener) {
        this.listener = listener;
    }

    /** Absent until there has been a good table. */
    public @Nullable Routes get() {
        return routes;
    }

    /** Puts a table in force, or throws {@link InvalidManifestException} and changes nothing. */
    public synchronized Routes install(QueryRouterSpec spec, List<ManagedBackend> backends) {
        Routes next = Routes.compile(spec, backends, routes);
        listener.accept(next);
        routes = next;
        return next;
    }
}
