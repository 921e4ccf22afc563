package dev.roundhouse.router.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.AttributeKey;
import io.netty.util.ReferenceCountUtil;
import io.netty.util.concurrent.ScheduledFuture;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.impl.HttpServerConnection;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Bounds what one connection may take before and beside the handling of its requests: a place among the connections,
 * time to send headers, and memory for them. Bytes that have not yet led to a request count as headers.
 */
public final class ConnectionGuard extends ChannelInboundHandlerAdapter {
    private static final int MAX_CONNECTIONS = 4096;

    /** This many more stay open just long enough to be told why they are refused. */
    private static final int SURPLUS_CONNECTIONS = 256;

    private static final int HEADER_SECONDS = 20;

    /** What the objects of one header take on the heap, beside its text. */
    private static final int BYTES_PER_HEADER = 128;

    private static final int UNCOUNTED_BYTES = 4 << 10;

    /** On HTTP/2, flow control and pings are bytes too, and no sign of a request that is late. */
    private static final int HTTP2_CHATTER_BYTES = 64 << 10;

    private static final String NO_MEMORY = "The router holds too many large headers. Try again.";
    private static final AttributeKey<ConnectionGuard> KEY = AttributeKey.valueOf(ConnectionGuard.class, "guard");

    private final AtomicInteger connections;
    private final MemoryBudget budget;
    private final MemoryBudget.Lease unfinished;
    private final Map<HttpServerResponse, MemoryBudget.Lease> inProgress = new HashMap<>();
    private @Nullable ChannelHandlerContext plainText;
    private @Nullable ScheduledFuture<?> deadline;
    private @Nullable HttpServerRequest uploading;
    private int position;
    private int pendingBytes;
    private boolean progressed;
    private boolean http2;
    private boolean refused;

    ConnectionGuard(AtomicInteger connections, MemoryBudget budget) {
        this.connections = connections;
        this.budget = budget;
        this.unfinished = budget.lease();
    }

    /** Must be the first call for every request. When it returns false, it has answered the request. */
    public static boolean admits(HttpServerRequest request) {
        return ((HttpServerConnection) request.connection())
                .channelHandlerContext()
                .channel()
                .attr(KEY)
                .get()
                .admit(request);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        context.channel().attr(KEY).set(this);
        position = connections.incrementAndGet();
        startDeadline(context, position > MAX_CONNECTIONS ? 2 : HEADER_SECONDS);
        context.fireChannelActive();
        if (position > MAX_CONNECTIONS + SURPLUS_CONNECTIONS) {
            var _ = context.channel().close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        connections.decrementAndGet();
        settle();
        context.fireChannelInactive();
        List.copyOf(inProgress.keySet()).forEach(this::release);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (plainText == null) {
            ChannelHandlerContext tls = context.pipeline().context(SslHandler.class);
            Meter meter = new Meter();
            plainText = context.pipeline()
                    .addAfter((tls == null ? context : tls).name(), null, meter)
                    .context(meter);
        }
        context.fireChannelRead(message);
    }

    /** A client that drops its connection is no error, and before its first request Vert.x would log it as one. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException) {
            var _ = context.close();
        } else {
            context.fireExceptionCaught(cause);
        }
    }

    private boolean admit(HttpServerRequest request) {
        http2 = request.version() == HttpVersion.HTTP_2;
        boolean mayBeLarge = http2 || pendingBytes > UNCOUNTED_BYTES;
        progressed = true;
        uploading = http2 ? null : request;
        settle();
        if (position > MAX_CONNECTIONS) {
            if (!http2) {
                request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
            }
            request.response().bodyEndHandler(_ -> request.connection().close());
            PlainText.reply(request, 503, "The router has its limit of " + MAX_CONNECTIONS + " connections.");
            return false;
        }
        return !mayBeLarge || holdHeaders(request);
    }

    private boolean holdHeaders(HttpServerRequest request) {
        // Streams are not bounded by the count of connections, so each pays for itself as well.
        int bytes = http2 ? UNCOUNTED_BYTES : 0;
        for (Map.Entry<String, String> header : request.headers()) {
            bytes += BYTES_PER_HEADER
                    + header.getKey().length()
                    + header.getValue().length();
        }
        MemoryBudget.Lease lease = budget.lease();
        // A response that is cut short may call no handler.
        List.copyOf(inProgress.keySet()).stream()
                .filter(HttpServerResponse::closed)
                .forEach(this::release);
        HttpServerResponse response = request.response();
        inProgress.put(response, lease);
        response.endHandler(_ -> release(response)).exceptionHandler(_ -> release(response));
        if (lease.growTo(bytes)) {
            return true;
        }
        PlainText.reply(request, 503, NO_MEMORY);
        return false;
    }

    private void release(HttpServerResponse response) {
        MemoryBudget.Lease lease = inProgress.remove(response);
        if (lease != null) {
            lease.release();
        }
    }

    private void settle() {
        pendingBytes = 0;
        unfinished.release();
        if (deadline != null) {
            deadline.cancel(false);
            deadline = null;
        }
    }

    private void startDeadline(ChannelHandlerContext context, int seconds) {
        if (deadline == null) {
            deadline = context.executor()
                    .schedule(
                            () -> refuse(
                                    context,
                                    HttpResponseStatus.REQUEST_TIMEOUT,
                                    "The headers did not arrive within " + seconds + " s."),
                            seconds,
                            TimeUnit.SECONDS);
        }
    }

    private void refuse(ChannelHandlerContext context, HttpResponseStatus status, String message) {
        if (!refused && !http2 && plainText != null) {
            var _ = plainText.writeAndFlush(Unpooled.copiedBuffer(
                    "HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: "
                            + (message.length() + 1) + "\r\n\r\n" + message + "\n",
                    UTF_8));
        }
        refused = true;
        // To close while bytes still arrive would reset the connection, and lose the answer.
        Runnable close = () -> {
            var _ = context.close();
        };
        var _ = context.executor().schedule(close, 1, TimeUnit.SECONDS);
    }

    /** Sees the bytes once they are decrypted. */
    private final class Meter extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (refused) {
                ReferenceCountUtil.release(message);
                return;
            }
            if (uploading != null && !uploading.isEnded()) {
                context.fireChannelRead(message);
            } else {
                pendingBytes += cost((ByteBuf) message);
                progressed = false;
                context.fireChannelRead(message);
                if (!progressed) {
                    hold(context);
                }
            }
            if (uploading != null && uploading.isEnded()) {
                uploading = null;
            }
        }

        private void hold(ChannelHandlerContext context) {
            if (!context.channel().isActive()) {
                return;
            }
            if (!http2 || pendingBytes > HTTP2_CHATTER_BYTES) {
                startDeadline(context, HEADER_SECONDS);
            }
            if (!unfinished.growTo(pendingBytes - UNCOUNTED_BYTES)) {
                refuse(context, HttpResponseStatus.SERVICE_UNAVAILABLE, NO_MEMORY);
            }
        }

        private int cost(ByteBuf bytes) {
            int cost = bytes.readableBytes();
            int end = bytes.writerIndex();
            for (int at = http2 ? -1 : bytes.indexOf(bytes.readerIndex(), end, (byte) '\n');
                    at >= 0;
                    at = bytes.indexOf(at + 1, end, (byte) '\n')) {
                cost += BYTES_PER_HEADER;
            }
            return cost;
        }
    }
}
