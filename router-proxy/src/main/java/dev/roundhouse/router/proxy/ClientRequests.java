package dev.roundhouse.router.proxy;

import com.google.common.base.Throwables;
import dev.roundhouse.router.auth.BusyException;
import dev.roundhouse.router.auth.NotAuthenticatedException;
import dev.roundhouse.router.console.Console;
import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.http.ConnectionGuard;
import dev.roundhouse.router.http.PlainText;
import dev.roundhouse.router.metrics.RouterMetrics;
import dev.roundhouse.router.protocol.ClusterRequest;
import dev.roundhouse.router.protocol.FollowUp;
import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.queue.Tickets;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that a client can ask of the router. Whatever is not listed here reaches no cluster. */
final class ClientRequests {
    private static final Logger LOG = LoggerFactory.getLogger(ClientRequests.class);
    private static final String INFO_PATH = "/v1/info";
    private static final String EXPLAIN_PATH = "/v1/explain";
    private static final String NEEDS_TLS = "This router takes statements and credentials only over TLS. Use https.";

    /** The process ends sooner than this. */
    private static final Duration LAST_STREAMS = Duration.ofMinutes(1);

    private final Shared shared;
    private final BackendClient client;

    ClientRequests(Shared shared, BackendClient client) {
        this.shared = shared;
        this.client = client;
    }

    void handle(HttpServerRequest request) {
        if (!ConnectionGuard.admits(request)) {
            return;
        }
        if (shared.dismissing().get()) {
            dismiss(request);
        }
        Routes routes = shared.routes().get();
        try {
            if (routes == null) {
                throw new HttpRefusal(503, "The router has no routing table yet.");
            }
            route(new Exchange(request, ClientOrigins.of(request, routes), routes, client, shared));
        } catch (HttpRefusal refusal) {
            fail(request, refusal);
        }
    }

    private static void dismiss(HttpServerRequest request) {
        if (request.version() == HttpVersion.HTTP_2) {
            request.connection().shutdown(LAST_STREAMS);
        } else {
            request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
        }
    }

    private void route(Exchange exchange) {
        HttpServerRequest request = exchange.request();
        boolean exposed = exchange.routes().spec().speaksTls() && !request.isSSL();
        if (exposed && request.headers().contains(HttpHeaders.AUTHORIZATION)) {
            throw new HttpRefusal(403, NEEDS_TLS);
        }
        HttpMethod method = request.method();
        String path = rawPath(request.uri());
        FollowUp followUp = FollowUp.parse(method, path);
        if (followUp != null) {
            followUp(exchange, followUp);
        } else if (path.startsWith(Tickets.PATH_START)) {
            new WaitingClient(exchange).follow(path);
        } else if (path.equals(INFO_PATH) && method.equals(HttpMethod.GET)) {
            info(exchange);
        } else if (exposed) {
            throw new HttpRefusal(403, NEEDS_TLS);
        } else if (Console.serves(method, path)) {
            shared.console().handle(request, exchange.origin(), exchange.routes(), shared.parser());
        } else {
            routeForUser(exchange, method, path);
        }
    }

    private void routeForUser(Exchange exchange, HttpMethod method, String path) {
        if (path.equals(ClusterRequest.STATEMENT_PATH) && method.equals(HttpMethod.POST)) {
            submit(exchange);
            return;
        }
        QueryPath query = QueryPath.parse(method, path);
        Future<Void> answered;
        if (query != null) {
            answered = withUser(exchange, (session, body) -> new QueryResource(exchange, session, query).serve(body));
        } else if (path.equals(EXPLAIN_PATH) && method.equals(HttpMethod.POST)) {
            answered = withUser(exchange, (session, body) -> ExplainEndpoint.serve(exchange, session, body));
        } else if (path.equals(ClusterRequest.STATEMENT_PATH) && method.equals(HttpMethod.HEAD)) {
            answered = checkConnection(exchange);
        } else {
            throw new HttpRefusal(404, "This router serves Trino's client protocol, and its console at /console/.");
        }
        answered.onFailure(failure -> fail(exchange.request(), failure));
    }

    private void submit(Exchange exchange) {
        exchange.time(RouterMetrics.Request.STATEMENT);
        Passage passage = new Passage(exchange);
        Future<ClientSession> user = Future.succeededFuture(exchange)
                .compose(ClientSession::identify)
                .map(passage::of)
                // A barred user's statement is read for its record, but not that of a stranger with no name.
                .map(session -> session.caller().user().isEmpty() ? session.admitted() : session);
        withBody(exchange, user, (session, body) -> new Submission(exchange, passage, session, body).submit())
                .onFailure(failure -> {
                    if (failure instanceof Refusal refusal) {
                        passage.refuse(refusal);
                    } else {
                        fail(exchange.request(), failure);
                    }
                });
    }

    private Future<Void> withUser(Exchange exchange, BiFunction<ClientSession, Buffer, Future<Void>> use) {
        return withBody(exchange, Future.succeededFuture(exchange).compose(ClientSession::open), use);
    }

    /** The body waits for the user, so that strangers can't take up the room that statements have. */
    private Future<Void> withBody(
            Exchange exchange, Future<ClientSession> user, BiFunction<ClientSession, Buffer, Future<Void>> use) {
        HttpServerRequest request = exchange.request();
        boolean waits = !user.isComplete();
        if (waits) {
            request.pause();
        }
        return user.transform((session, failure) -> {
            Future<Void> answered = failure != null
                    ? Future.failedFuture(failure)
                    : shared.statements().with(request, body -> use.apply(session, body));
            if (waits) {
                request.resume();
            }
            return answered;
        });
    }

    private Future<Void> checkConnection(Exchange exchange) {
        Supplier<Future<Void>> answer = () -> exchange.request()
                .response()
                .putHeader(HttpHeaders.CONTENT_LENGTH, "0")
                .end()
                .otherwiseEmpty();
        return exchange.routes().authenticator() == null ? answer.get() : withUser(exchange, (_, _) -> answer.get());
    }

    private static String rawPath(String uri) {
        int query = uri.indexOf('?');
        return query < 0 ? uri : uri.substring(0, query);
    }

    private static void followUp(Exchange exchange, FollowUp followUp) {
        Backend backend = exchange.routes().backend(followUp.backend());
        if (backend == null) {
            // Not 404, which ends a query: the replica that took it may have had the newest table a moment sooner.
            throw new HttpRefusal(503, "The router does not have the cluster of this query.");
        }
        if (followUp.isOfStatement() && exchange.request().method().equals(HttpMethod.GET)) {
            exchange.time(RouterMetrics.Request.POLL);
        }
        exchange.forward(backend, followUp.path(), backend.measured() && followUp.isFirstPoll());
    }

    private static void info(Exchange exchange) {
        Backend backend = exchange.routes().backends().stream()
                .filter(Backend::ready)
                .findFirst()
                .orElseThrow(() -> new HttpRefusal(503, "No cluster is ready."));
        exchange.forward(backend, INFO_PATH, false);
    }

    private void fail(HttpServerRequest request, Throwable failure) {
        if (request.response().closed() || request.response().ended()) {
            return;
        }
        String message = String.valueOf(failure.getMessage());
        switch (failure) {
            case HttpRefusal refusal -> PlainText.reply(request, refusal.status(), message);
            case Refusal refusal -> PlainText.reply(request, status(refusal), message);
            case BusyException _ -> PlainText.reply(request, 503, message);
            case NotAuthenticatedException refusal -> {
                shared.metrics().authenticationFailed();
                request.response().putHeader("WWW-Authenticate", refusal.challenge());
                PlainText.reply(request, 401, message);
            }
            default -> {
                // The message could quote a statement or a header.
                Throwable cause = Throwables.getRootCause(failure);
                LOG.error(
                        "A request failed with {} at {}",
                        cause.getClass().getName(),
                        Stream.of(cause.getStackTrace()).limit(5).toList());
                PlainText.reply(request, 500, "The router failed on this request. See its log.");
            }
        }
    }

    private static int status(Refusal refusal) {
        return switch (refusal.code()) {
            case PERMISSION_DENIED -> 403;
            case NOT_FOUND -> 410;
            case QUERY_TEXT_TOO_LARGE -> 413;
            default -> 400;
        };
    }
}
