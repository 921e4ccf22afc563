package dev.roundhouse.operator.trino;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.router.QueryRouter;
import java.util.List;
import java.util.Set;

/**
 * What the routers' statuses say of one generation.
 *
 * @param routedTo whether some router may still send it a new query
 * @param reachedBy the routers whose pods all find it healthy
 */
record Routing(boolean routedTo, Set<String> reachedBy) {
    static final Routing NONE = new Routing(false, Set.of());

    static Routing of(String generation, List<QueryRouter> routers) {
        return new Routing(
                routers.stream().anyMatch(router -> router.routesTo().contains(generation)),
                routers.stream()
                        .filter(router -> router.status()
                                .filter(status -> status.reaches().contains(generation))
                                .isPresent())
                        .map(router -> router.getMetadata().getName())
                        .collect(toSet()));
    }
}
