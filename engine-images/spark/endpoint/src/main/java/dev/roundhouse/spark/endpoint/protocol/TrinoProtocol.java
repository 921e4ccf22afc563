package dev.roundhouse.spark.endpoint.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import dev.roundhouse.spark.endpoint.client.Caller;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.Failure;
import dev.roundhouse.spark.endpoint.errors.Failures;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import dev.roundhouse.spark.endpoint.http.Request;
import dev.roundhouse.spark.endpoint.http.Response;
import dev.roundhouse.spark.endpoint.http.Server;
import dev.roundhouse.spark.endpoint.query.Conversation;
import dev.roundhouse.spark.endpoint.query.Queries;
import dev.roundhouse.spark.endpoint.query.Query;
import dev.roundhouse.spark.endpoint.query.Reply;
import dev.roundhouse.spark.endpoint.query.Status;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The paths of the SQL port. A follow-up URL is its own secret, and all else but /v1/info needs a user. */
public final class TrinoProtocol implements Server.Handler {
    /** As much as the router lets through. */
    public static final int MAX_BODY_BYTES = 4 << 20;

    private static final Pattern FOLLOW_UP =
            Pattern.compile("/v1/statement/(?:queued|executing)/(\\w+)/(\\w+)/(\\d{1,18})");
    private static final Pattern QUERY = Pattern.compile("/v1/query/(\\w+)(/killed)?");
    private static final int MAX_REASON_LENGTH = 1000;

    private final Queries queries;
    private final Authenticator authenticator;
    private final Failures failures;
    private final BooleanSupplier started;
    private final String version;
    private final Documents documents = new Documents();
    private final Stopwatch uptime = Stopwatch.createStarted();

    public TrinoProtocol(
            Queries queries, Authenticator authenticator, Failures failures, BooleanSupplier started, String version) {
        this.queries = queries;
        this.authenticator = authenticator;
        this.failures = failures;
        this.started = started;
        this.version = version;
    }

    @Override
    public CompletableFuture<Response> handle(Request request) {
        Matcher followUp = FOLLOW_UP.matcher(request.path());
        if (followUp.matches()) {
            return queries.find(followUp.group(1))
                    .filter(found -> MessageDigest.isEqual(
                            found.slug().getBytes(UTF_8), followUp.group(2).getBytes(UTF_8)))
                    .map(found -> followUp(request, found, Long.parseLong(followUp.group(3))))
                    .orElseGet(() -> Response.text(404, "This Spark driver has no such query.")
                            .now());
        }
        if (request.method().equals("GET") && request.path().equals("/v1/info")) {
            return documents
                    .info(version, !started.getAsBoolean(), uptime.elapsed())
                    .now();
        }
        return authenticator
                .identify(request)
                .map(caller -> answer(request, caller))
                .orElseGet(() -> Response.text(401, authenticator.demand()))
                .now();
    }

    private Response answer(Request request, Caller caller) {
        Matcher query = QUERY.matcher(request.path());
        if (query.matches()) {
            return queries.find(query.group(1))
                    .map(found -> act(
                            request.method() + requireNonNullElse(query.group(2), ""), found.query(), request, caller))
                    .orElseGet(() -> Response.text(410, "This Spark driver has no such query."));
        }
        return switch (request.method() + " " + request.path()) {
            case "POST /v1/statement" -> submit(request, caller);
            case "HEAD /v1/statement" -> Response.empty(200);
            case "GET /v1/query" -> list(request, caller);
            default -> Response.text(404, "This Spark driver serves only Trino's client protocol.");
        };
    }

    private Response submit(Request request, Caller caller) {
        if (!started.getAsBoolean()) {
            return Response.text(503, "This Spark driver is starting.");
        }
        try {
            Conversation conversation = queries.submit(Submissions.read(request, caller));
            return results(
                    base(request),
                    conversation,
                    0,
                    conversation.poll(0).orElseThrow().join());
        } catch (StatementException e) {
            Query rejected = queries.reject(Submissions.salvage(request, caller), failures.of(e, ""));
            Reply reply = new Reply(rejected.status(), null, null, true);
            return documents.results(rejected, base(request), Optional.empty(), reply);
        }
    }

    private CompletableFuture<Response> followUp(Request request, Conversation conversation, long number) {
        String base = base(request);
        return switch (request.method()) {
            case "GET" ->
                conversation
                        .poll(number)
                        .map(coming -> coming.thenApply(reply -> results(base, conversation, number, reply)))
                        .orElseGet(() -> Response.text(410, "Only a query's latest URL and its next can be fetched.")
                                .now());
            case "HEAD" -> {
                conversation.heartbeat();
                yield Response.empty(200).now();
            }
            case "DELETE" -> {
                conversation.cancel();
                yield Response.empty(204).now();
            }
            default -> Response.empty(405).now();
        };
    }

    private Response results(String base, Conversation conversation, long number, Reply reply) {
        String id = conversation.query().id();
        String phase = reply.status().state() == Status.State.QUEUED ? "queued" : "executing";
        String next = base + "/v1/statement/" + phase + "/" + id + "/" + conversation.slug() + "/" + (number + 1);
        return documents.results(
                conversation.query(), base, reply.last() ? Optional.empty() : Optional.of(next), reply);
    }

    private Response list(Request request, Caller caller) {
        List<String> states;
        try {
            states = request.target().parameters().getOrDefault("state", List.of());
        } catch (IllegalArgumentException e) {
            return Response.text(400, "The URL's parameters are not URL-encoded.");
        }
        return documents.list(
                queries.all().stream()
                        .filter(query -> caller.isMonitor()
                                || caller.mayReach(query.request().caller()))
                        .filter(query -> states.isEmpty()
                                || states.stream()
                                        .anyMatch(query.status().state().name()::equalsIgnoreCase)),
                caller);
    }

    private Response act(String action, Query query, Request request, Caller caller) {
        // A router looks as the monitor to learn whose a query is.
        if (!caller.mayReach(query.request().caller()) && !(caller.isMonitor() && action.equals("GET"))) {
            return Response.text(403, "Query " + query.id() + " is another user's.");
        }
        return switch (action) {
            case "GET" -> documents.describe(query, caller);
            case "DELETE" -> {
                query.stop(Failure.of(ErrorCode.USER_CANCELED, "The query was canceled."));
                yield Response.empty(204);
            }
            case "PUT/killed" -> {
                String reason =
                        Ascii.truncate(UTF_8.decode(request.body()).toString().strip(), MAX_REASON_LENGTH, "...");
                Failure killed = Failure.of(
                        ErrorCode.ADMINISTRATIVELY_KILLED,
                        reason.isEmpty() ? "Query killed." : "Query killed. Message: " + reason);
                yield Response.empty(query.stop(killed) ? 202 : 409);
            }
            default -> Response.empty(405);
        };
    }

    /** How the client addresses this driver. */
    private static String base(Request request) {
        String authority = first(request, "X-Forwarded-Host")
                .or(() -> request.header("Host"))
                .orElse("localhost");
        return first(request, "X-Forwarded-Proto").orElse(request.secure() ? "https" : "http")
                + "://"
                + first(request, "X-Forwarded-Port")
                        .map(port -> authority.replaceFirst(":\\d+$", "") + ":" + port)
                        .orElse(authority)
                + first(request, "X-Forwarded-Prefix").orElse("").replaceFirst("/$", "");
    }

    private static Optional<String> first(Request request, String header) {
        return request.items(header).stream().findFirst();
    }
}
