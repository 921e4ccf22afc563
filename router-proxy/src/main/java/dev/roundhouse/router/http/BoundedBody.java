package dev.roundhouse.router.http;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.streams.ReadStream;
import java.time.Duration;
import java.util.function.IntPredicate;

/** Collects the few bodies that can't be streamed. */
public final class BoundedBody {
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    private BoundedBody() {}

    /** A client that misses the deadline is told so and cut off, which fails the result. */
    public static Future<Buffer> readInTime(Vertx vertx, HttpServerRequest request, IntPredicate allowsSize) {
        Promise<Buffer> result = Promise.promise();
        long timer = vertx.setTimer(DEADLINE.toMillis(), _ -> {
            if (!request.response().closed()) {
                request.response().bodyEndHandler(_ -> cutOff(request));
                PlainText.reply(request, 408, "The body did not arrive within " + DEADLINE.toSeconds() + " s.");
            }
            request.handler(null).endHandler(null);
            result.tryFail("The body did not arrive in time");
        });
        read(request, allowsSize).onComplete(result::tryComplete, result::tryFail);
        return result.future().andThen(_ -> vertx.cancelTimer(timer));
    }

    private static void cutOff(HttpServerRequest request) {
        if (request.version() == HttpVersion.HTTP_2) {
            request.response().reset();
        } else {
            request.connection().close();
        }
    }

    public static Future<Buffer> read(ReadStream<Buffer> stream, int maxBytes) {
        return read(stream, size -> size <= maxBytes);
    }

    /**
     * Fails with {@link TooLargeException} as soon as a size is not allowed. What follows is then read and thrown away,
     * since many clients look for an answer only once they have sent everything.
     */
    public static Future<Buffer> read(ReadStream<Buffer> stream, IntPredicate allowsSize) {
        Promise<Buffer> result = Promise.promise();
        Buffer body = Buffer.buffer();
        stream.exceptionHandler(result::tryFail);
        stream.endHandler(_ -> result.tryComplete(body));
        stream.handler(chunk -> {
            int size = body.length() + chunk.length();
            if (allowsSize.test(size)) {
                body.appendBuffer(chunk);
            } else {
                stream.handler(null).endHandler(null).exceptionHandler(null);
                result.tryFail(new TooLargeException(size));
            }
        });
        return result.future();
    }

    public static final class TooLargeException extends RuntimeException {
        private final int size;

        TooLargeException(int size) {
            super("The body is too large", null, false, false);
            this.size = size;
        }

        /** The size that was refused. */
        public int size() {
            return size;
        }
    }
}
