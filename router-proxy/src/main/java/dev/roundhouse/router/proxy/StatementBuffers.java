package dev.roundhouse.router.proxy;

import dev.roundhouse.router.http.BoundedBody;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Holds statements in memory until a cluster takes them, within a bound for each and one for all. */
final class StatementBuffers {
    /** Trino's default limit is a million characters, which this holds in any script. */
    static final int MAX_STATEMENT_BYTES = 4 << 20;

    private static final int MAX_TOTAL_BYTES = 32 << 20;

    /** This much of a statement is not counted, so that large ones can never crowd out ordinary ones. */
    private static final int ORDINARY_BYTES = 64 << 10;

    private final Semaphore freeBytes = new Semaphore(MAX_TOTAL_BYTES);

    /**
     * Reads a statement, and counts it as held until its use has ended. Fails with a {@link Refusal} if it is too large,
     * and with a {@link BoundedBody.TooLargeException} if others have taken the room.
     */
    Future<Void> with(HttpServerRequest request, Function<Buffer, Future<Void>> use) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null && Long.parseLong(length) > MAX_STATEMENT_BYTES) {
            return Future.failedFuture(tooLarge());
        }
        Lease lease = new Lease();
        return BoundedBody.read(request, lease::growTo)
                .compose(
                        use,
                        failure -> Future.failedFuture(
                                failure instanceof BoundedBody.TooLargeException e && e.size() > MAX_STATEMENT_BYTES
                                        ? tooLarge()
                                        : failure))
                .andThen(_ -> freeBytes.release(lease.bytes));
    }

    private static Refusal tooLarge() {
        return new Refusal(
                Refusal.Code.QUERY_TEXT_TOO_LARGE,
                "The statement is larger than the router's limit of " + (MAX_STATEMENT_BYTES >> 20) + " MiB.");
    }

    private final class Lease {
        private int bytes;

        boolean growTo(int size) {
            int counted = Math.max(size - ORDINARY_BYTES, 0);
            if (size > MAX_STATEMENT_BYTES || !freeBytes.tryAcquire(counted - bytes)) {
                return false;
            }
            bytes = counted;
            return true;
        }
    }
}
