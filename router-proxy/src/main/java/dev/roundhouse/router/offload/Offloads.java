package dev.roundhouse.router.offload;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.OffloadRequest;
import dev.roundhouse.api.live.OffloadRequest.Action;
import dev.roundhouse.api.live.OffloadRequest.Reply;
import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.metrics.RouterMetrics;
import dev.roundhouse.router.protocol.FollowUp;
import dev.roundhouse.router.protocol.Offer;
import dev.roundhouse.router.protocol.OffloadTicket;
import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.queue.QueryQueue;
import dev.roundhouse.router.sql.Reads;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.CurrentRoutes;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs Spark drivers' translations on their offload groups. The rules have seen the user's own statement, and don't see
 * these. Nothing is kept between requests, and none ever waits, since Spark can run what Trino can't take.
 *
 * <p>A request that someone replays runs nothing: Trino starts a query at its first poll, whose path is in the sealed
 * answer.
 */
public final class Offloads {
    /** Trino answers a poll within a second, and repeats a page that is asked for again. */
    private static final Duration POLL_TIMEOUT = Duration.ofSeconds(15);

    private final Vertx vertx;
    private final CurrentRoutes routes;
    private final QueryQueue queue;
    private final BackendClient client;
    private final RouterMetrics metrics;
    private final InstantSource clock;

    /** Another replica, or this one a moment later, may do better. */
    public static final class TryAgainException extends RuntimeException {
        TryAgainException(String message) {
            super(message, null, false, false);
        }
    }

    private record Opened(OffloadRequest request, OffloadTicket ticket, boolean reads) {}

    public Offloads(
            Vertx vertx,
            CurrentRoutes routes,
            QueryQueue queue,
            BackendClient client,
            RouterMetrics metrics,
            InstantSource clock) {
        this.vertx = vertx;
        this.routes = routes;
        this.queue = queue;
        this.client = client;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** Completes once an answer is on its way. After a failure, nothing has been written. */
    public Future<Void> serve(String driverName, Buffer message, HttpServerResponse response) {
        Routes table = routes.get();
        Backend driver = table == null ? null : table.backend(driverName);
        LiveChannel channel = driver == null ? null : driver.rulings();
        if (channel == null) {
            return Future.failedFuture(new TryAgainException("The routing table has no such Spark driver"));
        }
        return vertx.executeBlocking(() -> open(channel.open(message.getBytes(), OffloadRequest.class)), false)
                .compose(opened -> {
                    SealedReply reply = new SealedReply(
                            response, channel.reply(opened.request().nonce()));
                    return opened.request().action() == Action.SUBMIT
                            ? submit(driverName, opened, reply)
                            : follow(opened, reply);
                });
    }

    private static Opened open(OffloadRequest request) {
        return new Opened(
                request,
                Json.read(request.ticket(), OffloadTicket.class),
                request.action() == Action.SUBMIT && Reads.isPlainRead(request.text()));
    }

    private Future<Void> submit(String driverName, Opened opened, SealedReply reply) {
        Routes table = routes.latest();
        Backend driver = table.backend(driverName);
        Offload offload = driver == null ? null : driver.offload();
        if (offload != null && offload.refusal() != null) {
            return refuse(reply, Reply.UNFIT, offload.refusal());
        }
        if (offload == null
                || !opened.ticket().isFor(offload)
                || (table.authenticator() != null && !opened.ticket().caller().verified())) {
            return refuse(reply, Reply.UNAVAILABLE, "The settings for offload have changed since the statement came.");
        }
        if (!opened.reads()) {
            return refuse(reply, Reply.UNFIT, "Only a plain read may be offloaded.");
        }
        String group = offload.group();
        queue.arrived(group);
        Function<Set<String>, @Nullable Backend> next =
                excluded -> queue.hasLine(group) ? null : routes.latest().reserveManaged(group, excluded);
        OffloadRequest request = opened.request();
        return new Offer(
                        client,
                        next,
                        opened.ticket().translation(request.queryId(), request.text(), offload, clock.instant()),
                        metrics::backendFailed)
                .startingAt(next.apply(Set.of()))
                .compose(
                        taken -> taken.map(found -> pass(found.backend(), found.response(), reply))
                                .orElseGet(() -> refuse(reply, Reply.UNAVAILABLE, whyNotTaken(group))),
                        failure -> failure instanceof Refusal
                                ? refuse(reply, Reply.UNFIT, String.valueOf(failure.getMessage()))
                                : Future.failedFuture(failure));
    }

    private String whyNotTaken(String group) {
        Routes table = routes.latest();
        if (table.isAway(group)) {
            return "Group " + group + " is suspended, or restarts.";
        }
        return "Group " + group + " has no managed cluster that is ready"
                + (table.settings(group).maxRunning() == null ? "." : " and has room.");
    }

    /** An edit of the offload group must not lose a query that has begun, so any cluster's query can be followed. */
    private Future<Void> follow(Opened opened, SealedReply reply) {
        HttpMethod method = switch (opened.request().action()) {
            case HEARTBEAT -> HttpMethod.HEAD;
            case CANCEL -> HttpMethod.DELETE;
            default -> HttpMethod.GET;
        };
        FollowUp followUp = FollowUp.parse(method, opened.request().text());
        if (followUp == null || !followUp.isOfStatement()) {
            return refuse(reply, Reply.UNAVAILABLE, "The path is not that of a statement.");
        }
        Backend cluster = routes.latest().backend(followUp.backend());
        if (cluster == null) {
            return Future.failedFuture(new TryAgainException("The router does not have the cluster of this query"));
        }
        return client.request(cluster, method, followUp.path(), POLL_TIMEOUT)
                .compose(outgoing -> {
                    opened.ticket().origin().tell(cluster, outgoing.headers());
                    return outgoing.exceptionHandler(_ -> {}).send();
                })
                .transform((answer, failure) -> {
                    if (failure != null || (answer.statusCode() >= 502 && answer.statusCode() <= 504)) {
                        if (answer != null) {
                            answer.exceptionHandler(_ -> {});
                        }
                        // The failure's own message could quote the path.
                        throw new TryAgainException("Cluster " + cluster.name() + " did not answer");
                    }
                    if (cluster.measured() && followUp.isFirstPoll()) {
                        cluster.load().firstPollAnswered();
                    }
                    return pass(cluster, answer, reply);
                });
    }

    private static Future<Void> pass(Backend cluster, HttpClientResponse answer, SealedReply reply) {
        if (answer.statusCode() / 100 != 2) {
            int status = answer.exceptionHandler(_ -> {}).statusCode();
            return refuse(
                    reply, Reply.UNAVAILABLE, "Cluster " + cluster.name() + " answered with status " + status + ".");
        }
        reply.relay(answer);
        return Future.succeededFuture();
    }

    private static Future<Void> refuse(SealedReply reply, Reply kind, String reason) {
        reply.say(kind, reason);
        return Future.succeededFuture();
    }
}
