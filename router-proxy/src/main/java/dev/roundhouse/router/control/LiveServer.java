package dev.roundhouse.router.control;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.audit.HistoryRequest;
import dev.roundhouse.api.common.Absent;
import dev.roundhouse.api.live.ClusterSummary;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.OffloadOrder;
import dev.roundhouse.api.live.RulingOrder;
import dev.roundhouse.router.console.Replica;
import dev.roundhouse.router.http.BoundedBody;
import dev.roundhouse.router.http.ConnectionGuard;
import dev.roundhouse.router.http.MemoryBudget;
import dev.roundhouse.router.http.PlainText;
import dev.roundhouse.router.offload.Offloads;
import dev.roundhouse.router.queue.Peers;
import dev.roundhouse.router.queue.QueryQueue;
import dev.roundhouse.router.spark.Confirmations;
import dev.roundhouse.router.table.LatestClusters;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The port for the operator, peers and Spark drivers: their sealed messages, and the readiness probe. */
public final class LiveServer {
    private static final int IDLE_SECONDS = 120;

    private final Vertx vertx;
    private final LiveChannel channel;
    private final QueryQueue queue;
    private final Replica replica;
    private final Confirmations confirmations;
    private final Offloads offloads;
    private final LatestClusters clusters;
    private final @Nullable ManagedTable table;
    private final MemoryBudget messages = new MemoryBudget(8 << 20, Peers.MAX_MESSAGE_BYTES + (4 << 20));

    /** A router that runs alone has no managed table, and serves only its peers here. */
    public LiveServer(
            Vertx vertx,
            LiveChannel channel,
            QueryQueue queue,
            Replica replica,
            Confirmations confirmations,
            Offloads offloads,
            LatestClusters clusters,
            @Nullable ManagedTable table) {
        this.vertx = vertx;
        this.channel = channel;
        this.queue = queue;
        this.replica = replica;
        this.confirmations = confirmations;
        this.offloads = offloads;
        this.clusters = clusters;
        this.table = table;
    }

    public Future<HttpServer> listen(SocketAddress address) {
        return vertx.createHttpServer(new HttpServerOptions()
                        .setHttp2ClearTextEnabled(false)
                        .setHandle100ContinueAutomatically(true)
                        .setIdleTimeout(IDLE_SECONDS))
                .connectionHandler(connection -> connection.exceptionHandler(_ -> {}))
                .requestHandler(this::handle)
                .listen(address);
    }

    private void handle(HttpServerRequest request) {
        if (!ConnectionGuard.admits(request)) {
            return;
        }
        ManagedTable managed = table;
        if (is(request, HttpMethod.POST, Peers.PATH)) {
            exchange(request, Peers.MAX_MESSAGE_BYTES, queue::answerPeer);
        } else if (is(request, HttpMethod.POST, HistoryRequest.PATH)) {
            exchange(
                    request,
                    LiveChannel.MAX_MESSAGE_BYTES,
                    message -> vertx.executeBlocking(() -> Buffer.buffer(replica.answer(message.getBytes())), false));
        } else if (request.method().equals(HttpMethod.POST) && request.uri().startsWith(RulingOrder.PATH_START)) {
            String driver = request.uri().substring(RulingOrder.PATH_START.length());
            exchange(
                    request,
                    LiveChannel.MAX_MESSAGE_BYTES,
                    message -> vertx.executeBlocking(
                            () -> Buffer.buffer(confirmations.answer(driver, message.getBytes())), false));
        } else if (request.method().equals(HttpMethod.POST) && request.uri().startsWith(OffloadOrder.PATH_START)) {
            String driver = request.uri().substring(OffloadOrder.PATH_START.length());
            serve(
                    request,
                    LiveChannel.MAX_MESSAGE_BYTES,
                    message -> offloads.serve(driver, message, request.response()));
        } else if (managed != null && is(request, HttpMethod.GET, LiveChannel.READY_PATH)) {
            boolean ready = managed.ready();
            PlainText.reply(request, ready ? 200 : 503, ready ? "Ready." : "There is no checked routing table yet.");
        } else if (managed != null && is(request, HttpMethod.POST, LiveChannel.PATH)) {
            exchange(
                    request,
                    LiveChannel.MAX_MESSAGE_BYTES,
                    message -> vertx.executeBlocking(() -> answer(managed, message)));
        } else {
            PlainText.reply(request, 404, "Not found.");
        }
    }

    private static boolean is(HttpServerRequest request, HttpMethod method, String path) {
        return request.method().equals(method) && request.uri().equals(path);
    }

    private void exchange(HttpServerRequest request, int maxBytes, Function<Buffer, Future<Buffer>> answer) {
        serve(request, maxBytes, message -> answer.apply(message).onSuccess(request.response()::end));
    }

    private void serve(HttpServerRequest request, int maxBytes, Function<Buffer, Future<?>> answer) {
        MemoryBudget.Lease lease = messages.lease();
        BoundedBody.readInTime(vertx, request, size -> size <= maxBytes && lease.growTo(size))
                .compose(message -> answer.apply(message).mapEmpty())
                .andThen(_ -> lease.release())
                .onFailure(failure -> refuse(request, failure));
    }

    private Buffer answer(ManagedTable managed, Buffer message) throws GeneralSecurityException {
        RouterRequest request = channel.open(message.getBytes(), RouterRequest.class);
        clusters.set(Absent.asEmpty(request.clusters()));
        JsonNode offered = request.table();
        if (offered != null && !offered.isNull()) {
            managed.offer(offered);
        }
        return Buffer.buffer(channel.seal(managed.report(queue.waiting())));
    }

    private static void refuse(HttpServerRequest request, Throwable failure) {
        int status = switch (failure) {
            case GeneralSecurityException _ -> 403;
            case BoundedBody.TooLargeException _ -> 413;
            case Confirmations.UnknownDriverException _, Offloads.TryAgainException _ -> 503;
            default -> 400;
        };
        PlainText.reply(
                request,
                status,
                status == 403 ? "The message is not sealed with this router's secret." : failure.getMessage() + ".");
    }

    /** The operator's message of the same name, which the seal covers, with the table left to be bound strictly. */
    record RouterRequest(@Nullable JsonNode table, @Nullable List<ClusterSummary> clusters) {}
}
