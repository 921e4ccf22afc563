package dev.roundhouse.router.http;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.ReadStream;
import java.util.function.IntPredicate;

/** Collects the few bodies that can't be streamed. */
public final class BoundedBody {
    private BoundedBody() {}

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
