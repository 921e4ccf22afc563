package dev.roundhouse.router.proxy;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The few threads that parse SQL, which can take too long for an event loop. */
final class Analysts {
    private static final int MAX_WAITING = 1024;

    private final Executor threads;

    Analysts(int count) {
        threads = new ThreadPoolExecutor(
                count,
                count,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(MAX_WAITING),
                Thread.ofPlatform().name("analyst-", 0).daemon().factory());
    }

    /** Completes on the caller's event loop. */
    <T> Future<T> run(Supplier<T> work) {
        Context context = Vertx.currentContext();
        Promise<T> result = Promise.promise();
        try {
            threads.execute(() -> {
                Future<T> outcome = attempt(work);
                context.runOnContext(_ -> result.handle(outcome));
            });
        } catch (RejectedExecutionException e) {
            result.fail(new HttpRefusal(503, "The router has too many statements to analyse. Try again."));
        }
        return result.future();
    }

    private static <T> Future<T> attempt(Supplier<T> work) {
        try {
            return Future.succeededFuture(work.get());
        } catch (RuntimeException | StackOverflowError e) {
            return Future.failedFuture(e);
        }
    }
}
