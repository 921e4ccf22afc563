package dev.roundhouse.router.proxy;

import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.http.BoundedBody;
import dev.roundhouse.router.http.PlainText;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.CurrentRoutes;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that a client can ask of the router. Whatever is not listed here reaches no cluster. */
final class ClientRequests {
    private static final Logger LOG = LoggerFactory.getLogger(ClientRequests.class);
    private static final String INFO_PATH = "/v1/info";
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final CurrentRoutes currentRoutes;
    private final BackendClient client;
    private final StatementBuffers statements;

    ClientRequests(CurrentRoutes currentRoutes, BackendClient client, StatementBuffers statements) {
        this.currentRoutes = currentRoutes;
        this.client = client;
        this.statements = statements;
    }

    void handle(HttpServerRequest request) {
        Routes routes = currentRoutes.get();
        if (routes == null) {
            PlainText.reply(request, 503, "The router has no routing table yet.");
            return;
        }
        if (request.authority() == null || request.authority().host().isEmpty()) {
            PlainText.reply(request, 400, "The request needs a valid Host header.");
            return;
        }
        Exchange exchange = new Exchange(request, client, routes);
        HttpMethod method = request.method();
        String path = rawPath(request.uri());
        FollowUp followUp = FollowUp.parse(method, path);
        if (followUp != null) {
            followUp(exchange, routes, followUp);
        } else if (path.equals(Submission.PATH) && method.equals(HttpMethod.POST)) {
            statements
                    .with(request, statement -> new Submission(exchange, routes, statement).submit())
                    .onFailure(failure -> submissionFailed(exchange, failure));
        } else if (path.equals(Submission.PATH) && method.equals(HttpMethod.HEAD)) {
            request.response().putHeader(HttpHeaders.CONTENT_LENGTH, "0").end();
        } else if (path.equals(INFO_PATH) && method.equals(HttpMethod.GET)) {
            info(exchange, routes);
        } else {
            PlainText.reply(
                    request, 404, "This router serves Trino's client protocol only. Connect with a Trino client.");
        }
    }

    private static String rawPath(String uri) {
        int query = uri.indexOf('?');
        return query < 0 ? uri : uri.substring(0, query);
    }

    private static void followUp(Exchange exchange, Routes routes, FollowUp followUp) {
        Backend backend = routes.backend(followUp.backend());
        if (backend == null) {
            // Not 404, which ends a query: the replica that took it may have had the newest table a moment sooner.
            PlainText.reply(exchange.request(), 503, "The router does not have the cluster of this query.");
        } else {
            exchange.forward(backend, followUp.path(), TIMEOUT);
        }
    }

    private static void info(Exchange exchange, Routes routes) {
        routes.backends().stream()
                .filter(Backend::ready)
                .findFirst()
                .ifPresentOrElse(
                        backend -> exchange.forward(backend, INFO_PATH, TIMEOUT),
                        () -> PlainText.reply(exchange.request(), 503, "No cluster is ready."));
    }

    private static void submissionFailed(Exchange exchange, Throwable failure) {
        HttpServerRequest request = exchange.request();
        if (request.response().closed()) {
            return;
        }
        switch (failure) {
            case Refusal refusal -> exchange.refuse(refusal);
            case BoundedBody.TooLargeException _ ->
                PlainText.reply(request, 503, "The router holds too many large statements. Try again.");
            default -> {
                LOG.warn("A submission failed: {}", failure.toString());
                request.response().reset();
            }
        }
    }
}
