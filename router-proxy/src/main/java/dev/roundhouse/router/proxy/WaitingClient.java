package dev.roundhouse.router.proxy;

import dev.roundhouse.router.metrics.RouterMetrics;
import dev.roundhouse.router.protocol.FollowUp;
import dev.roundhouse.router.protocol.QueryResults;
import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.queue.QueryQueue;
import dev.roundhouse.router.queue.QueryStatus;
import dev.roundhouse.router.queue.Question;
import dev.roundhouse.router.queue.Tickets.Ticket;
import dev.roundhouse.router.table.Backend;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.Optional;

/** Answers the client of a query that waits in the router. */
final class WaitingClient {
    /** A peer that has just taken the query over may be unknown here for as long as name servers cache. */
    private static final int MAX_MISSES = 45;

    private final Exchange exchange;
    private final QueryQueue queue;

    WaitingClient(Exchange exchange) {
        this.exchange = exchange;
        this.queue = exchange.shared().queue();
    }

    void follow(String path) {
        Ticket ticket =
                queue.tickets().read(path).orElseThrow(() -> new HttpRefusal(404, "No query waits at this address."));
        HttpMethod method = exchange.request().method();
        if (method.equals(HttpMethod.GET)) {
            exchange.time(RouterMetrics.Request.POLL);
            queue.ask(new Question(Question.Kind.POLL, ticket.id()), ticket.holder())
                    .onSuccess(status -> status.ifPresentOrElse(this::tell, () -> missed(ticket)));
        } else if (method.equals(HttpMethod.DELETE)) {
            queue.ask(new Question(Question.Kind.CANCEL, ticket.id()), ticket.holder())
                    .onSuccess(status -> cancelOnCluster(status.map(QueryStatus::dispatch)));
        } else if (method.equals(HttpMethod.HEAD)) {
            exchange.reply(200);
        } else {
            throw new HttpRefusal(404, "No query waits at this address.");
        }
    }

    void tell(QueryStatus status) {
        Duration waited = status.waited(exchange.shared().clock().instant());
        if (status.failure() != null) {
            exchange.reply(QueryResults.failed(
                    status.id(), exchange.origin(), status.failure().toRefusal()));
        } else if (status.dispatch() != null) {
            exchange.reply(QueryResults.queued(
                    status.dispatch().queryId(),
                    exchange.origin(),
                    status.dispatch().nextPath(),
                    waited));
        } else {
            keepWaiting(new Ticket(status.id(), status.holder(), 0), waited);
        }
    }

    private void keepWaiting(Ticket ticket, Duration waited) {
        exchange.reply(QueryResults.queued(
                ticket.id(), exchange.origin(), queue.tickets().path(ticket), waited));
    }

    /** Not a 503, after which the Python client gives up within a second. */
    private void missed(Ticket ticket) {
        if (queue.hasPeers() && ticket.misses() < MAX_MISSES) {
            Vertx.currentContext()
                    .owner()
                    .setTimer(
                            QueryQueue.POLL_WAIT.toMillis(),
                            _ -> keepWaiting(
                                    new Ticket(ticket.id(), ticket.holder(), ticket.misses() + 1), Duration.ZERO));
        } else {
            exchange.reply(QueryResults.failed(
                    ticket.id(),
                    exchange.origin(),
                    new Refusal(
                            Refusal.Code.GENERIC_INTERNAL_ERROR,
                            "The router no longer has this query: the replica in which it waited is gone.")));
        }
    }

    /** The client may have polled the cluster from another thread, and so have started the query. */
    private void cancelOnCluster(Optional<QueryStatus.Dispatch> dispatched) {
        String path = dispatched.map(QueryStatus.Dispatch::nextPath).orElse("");
        FollowUp followUp = FollowUp.parse(HttpMethod.DELETE, path);
        Backend backend = followUp == null ? null : exchange.routes().backend(followUp.backend());
        if (followUp == null || backend == null) {
            exchange.reply(204);
        } else {
            exchange.forward(backend, followUp.path(), false);
        }
    }
}
