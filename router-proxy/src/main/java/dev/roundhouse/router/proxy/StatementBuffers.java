package dev.roundhouse.router.proxy;

import dev.roundhouse.router.http.BoundedBody;
import dev.roundhouse.router.http.MemoryBudget;
import dev.roundhouse.router.protocol.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.function.Function;

/** Holds statements in memory until a cluster or the queue takes them, within a bound for each and one for all. */
final class StatementBuffers {
    /** Trino's default limit is a million characters, which this holds in any script. */
    static final int MAX_STATEMENT_BYTES = 4 << 20;

    private final Vertx vertx;
    private final MemoryBudget budget = new MemoryBudget(4 << 20, 16 << 20);

    StatementBuffers(Vertx vertx) {
        this.vertx = vertx;
    }

    /** Reads a statement, and counts it as held until its use has ended. */
    Future<Void> with(HttpServerRequest request, Function<Buffer, Future<Void>> use) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null && Long.parseLong(length) > MAX_STATEMENT_BYTES) {
            return Future.failedFuture(tooLarge());
        }
        MemoryBudget.Lease lease = budget.lease();
        return BoundedBody.readInTime(vertx, request, size -> size <= MAX_STATEMENT_BYTES && lease.growTo(size))
                .compose(use, failure -> Future.failedFuture(explain(failure)))
                .andThen(_ -> lease.release());
    }

    private static Throwable explain(Throwable failure) {
        if (failure instanceof BoundedBody.TooLargeException refused) {
            return refused.size() > MAX_STATEMENT_BYTES
                    ? tooLarge()
                    : new HttpRefusal(503, "The router holds too many large statements. Try again.");
        }
        return new HttpRefusal(400, "The statement did not arrive whole.");
    }

    static Refusal tooLarge() {
        return new Refusal(
                Refusal.Code.QUERY_TEXT_TOO_LARGE,
                "The statement is larger than the router's limit of " + (MAX_STATEMENT_BYTES >> 20) + " MiB.");
    }
}
