package dev.roundhouse.router.protocol;

import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.CurrentRoutes;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientResponse;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Offers a statement to the clusters that its group reaches until one takes it. That is safe for writes too: Trino
 * starts a query only at its first poll, so one whose answer the client never sees never runs.
 *
 * @param next reserves a cluster other than those named
 * @param failed hears of each cluster that does not take it
 */
public record Offer(
        BackendClient client,
        Function<Set<String>, @Nullable Backend> next,
        ClusterRequest statement,
        Consumer<Backend> failed) {
    private static final Logger LOG = LoggerFactory.getLogger(Offer.class);

    public Offer(
            BackendClient client,
            CurrentRoutes routes,
            String group,
            ClusterRequest statement,
            Consumer<Backend> failed) {
        this(client, excluded -> routes.latest().reserve(group, excluded), statement, failed);
    }

    public record Taken(Backend backend, HttpClientResponse response) {}

    /** Gives nothing if no cluster with room took it. */
    public Future<Optional<Taken>> startingAt(@Nullable Backend reserved) {
        return attempt(reserved, Set.of());
    }

    private Future<Optional<Taken>> attempt(@Nullable Backend backend, Set<String> tried) {
        if (backend == null) {
            return Future.succeededFuture(Optional.empty());
        }
        return statement.submit(client, backend).transform(result -> {
            HttpClientResponse response = result.result();
            if (response == null || response.statusCode() != 200) {
                backend.load().withdrawn();
            }
            if (response == null) {
                if (result.cause() instanceof Refusal refusal) {
                    throw refusal;
                }
                LOG.warn(
                        "Cluster {} did not take a query: {}",
                        backend.name(),
                        result.cause().getMessage());
            } else if (response.statusCode() >= 502 && response.statusCode() <= 504) {
                LOG.warn("Cluster {} did not take a query: status {}", backend.name(), response.statusCode());
                response.exceptionHandler(_ -> {});
            } else {
                return Future.succeededFuture(Optional.of(new Taken(backend, response)));
            }
            failed.accept(backend);
            Set<String> excluded = new HashSet<>(tried);
            excluded.add(backend.name());
            return attempt(next.apply(excluded), excluded);
        });
    }
}
