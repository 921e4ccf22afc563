package dev.roundhouse.router.proxy;

import dev.roundhouse.router.rules.Decision;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one POST /v1/statement through the rules to a cluster. */
final class Submission {
    static final String PATH = "/v1/statement";

    private static final Logger LOG = LoggerFactory.getLogger(Submission.class);

    /** Half of what JDBC waits, which leaves time to try another cluster. */
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    private final Exchange exchange;
    private final Routes routes;
    private final Buffer statement;
    private final MultiMap headers;

    Submission(Exchange exchange, Routes routes, Buffer statement) {
        this.exchange = exchange;
        this.routes = routes;
        this.statement = statement;
        // Facts come from the headers that will be sent on, since a client can have one dropped as hop-by-hop.
        this.headers = EndToEndHeaders.copy(exchange.request().headers(), HttpHeaders.headers());
    }

    /** Completes once an answer is on its way, unless there is a {@link Refusal}, which is thrown or the failure. */
    Future<Void> submit() {
        return switch (routes.rules().decide(ClientSession.settle(headers))) {
            case Decision.Deny deny -> throw new Refusal(Refusal.Code.PERMISSION_DENIED, deny.message());
            case Decision.Route route ->
                Transaction.untag(headers)
                        .map(transaction -> sendInTransaction(owner(transaction, route)))
                        .orElseGet(() -> sendToGroup(route.group()));
        };
    }

    private Backend owner(Transaction transaction, Decision.Route route) {
        Backend backend = routes.backend(transaction.backend());
        if (backend == null) {
            throw new Refusal(
                    Refusal.Code.UNKNOWN_TRANSACTION,
                    "The transaction is on cluster " + transaction.backend() + ", which the router does not have.");
        }
        if (!routes.reaches(route.group(), backend)) {
            throw new Refusal(
                    Refusal.Code.PERMISSION_DENIED,
                    "Denied by rule %s: it routes to group %s, but the transaction is on cluster %s."
                            .formatted(route.rule(), route.group(), backend.name()));
        }
        return backend;
    }

    private Future<Void> sendInTransaction(Backend backend) {
        return send(backend).transform(result -> {
            if (result.succeeded()) {
                exchange.relay(backend, result.result());
            } else {
                exchange.unreachable(backend);
            }
            return Future.succeededFuture();
        });
    }

    private Future<Void> sendToGroup(String group) {
        List<Backend> candidates = routes.candidates(group);
        if (candidates.isEmpty() && !routes.firstChecks().isDone()) {
            // The table has just changed, and a cluster that is new in it may be about to prove healthy.
            return Future.fromCompletionStage(routes.firstChecks(), Vertx.currentContext())
                    .compose(_ -> sendToFirst(group, routes.candidates(group).iterator()));
        }
        return sendToFirst(group, candidates.iterator());
    }

    /** Trino starts a query only at its first poll, so one whose answer the client never sees never runs. */
    private Future<Void> sendToFirst(String group, Iterator<Backend> candidates) {
        if (!candidates.hasNext()) {
            return Future.failedFuture(noReadyCluster(group));
        }
        Backend backend = candidates.next();
        return send(backend).transform(result -> {
            HttpClientResponse response = result.result();
            if (response == null) {
                LOG.warn(
                        "Cluster {} did not take a query: {}",
                        backend.name(),
                        result.cause().getMessage());
            } else if (response.statusCode() >= 502 && response.statusCode() <= 504) {
                LOG.warn("Cluster {} did not take a query: status {}", backend.name(), response.statusCode());
                response.exceptionHandler(_ -> {});
            } else {
                exchange.relay(backend, response);
                return Future.succeededFuture();
            }
            return sendToFirst(group, candidates);
        });
    }

    private Future<HttpClientResponse> send(Backend backend) {
        return exchange.send(backend, PATH, headers, statement, TIMEOUT);
    }

    private Refusal noReadyCluster(String group) {
        List<String> fallbacks = routes.fallbacks(group);
        String others = fallbacks.isEmpty() ? "" : ", nor have its fallbacks (" + String.join(", ", fallbacks) + ")";
        return new Refusal(Refusal.Code.NO_NODES_AVAILABLE, "Group " + group + " has no ready cluster" + others + ".");
    }
}
