package dev.roundhouse.router.control;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.RouterRequest;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.router.http.BoundedBody;
import dev.roundhouse.router.http.PlainText;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import java.security.GeneralSecurityException;

/** The operator's port: the live channel, and the readiness probe. */
public final class LiveServer {
    private static final int IDLE_SECONDS = 120;

    private final Vertx vertx;
    private final LiveChannel channel;
    private final ManagedTable table;

    public LiveServer(Vertx vertx, LiveChannel channel, ManagedTable table) {
        this.vertx = vertx;
        this.channel = channel;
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
        if (request.method().equals(HttpMethod.GET) && request.uri().equals(LiveChannel.READY_PATH)) {
            boolean ready = table.ready();
            PlainText.reply(request, ready ? 200 : 503, ready ? "Ready." : "There is no checked routing table yet.");
        } else if (request.method().equals(HttpMethod.POST) && request.uri().equals(LiveChannel.PATH)) {
            BoundedBody.read(request, LiveChannel.MAX_MESSAGE_BYTES)
                    .compose(message -> vertx.executeBlocking(() -> answer(message)))
                    .onComplete(request.response()::end, failure -> refuse(request, failure));
        } else {
            PlainText.reply(request, 404, "Not found.");
        }
    }

    private Buffer answer(Buffer message) throws GeneralSecurityException {
        RoutingTable offered =
                channel.open(message.getBytes(), RouterRequest.class).table();
        if (offered != null) {
            table.offer(offered);
        }
        return Buffer.buffer(channel.seal(table.report()));
    }

    private static void refuse(HttpServerRequest request, Throwable failure) {
        int status = switch (failure) {
            case GeneralSecurityException _ -> 403;
            case BoundedBody.TooLargeException _ -> 413;
            default -> 400;
        };
        PlainText.reply(
                request, status, status == 403 ? "The message is not the operator's." : failure.getMessage() + ".");
    }
}
