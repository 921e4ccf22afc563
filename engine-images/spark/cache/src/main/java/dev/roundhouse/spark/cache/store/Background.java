package dev.roundhouse.spark.cache.store;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Threads that wait for storage in the place of queries. */
final class Background {
    // They inherit no thread-locals, which would keep the session of whichever statement came first.
    static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(null, task, "relational-cache-store", 0, false);
        thread.setContextClassLoader(Background.class.getClassLoader());
        thread.setDaemon(true);
        return thread;
    });

    private Background() {}

    /** A run that hangs holds one thread, as the next is counted from its end. */
    static void repeat(Duration first, Duration between, BooleanSupplier wanted, Runnable task) {
        CompletableFuture.delayedExecutor(first.toMillis(), TimeUnit.MILLISECONDS, THREADS)
                .execute(() -> {
                    if (wanted.getAsBoolean()) {
                        try {
                            task.run();
                        } finally {
                            repeat(between, between, wanted, task);
                        }
                    }
                });
    }

    /** False if it fails or is late. */
    static boolean confirms(Future<Boolean> answer, Duration patience) {
        try {
            return answer.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (ExecutionException | TimeoutException e) {
            return false;
        }
    }
}
