package dev.roundhouse.spark.cache.refresh;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** One thread that does work in turn. Work that is asked for again while it waits is done once. */
final class Worker {
    private final Map<Object, Runnable> waiting = new HashMap<>();
    private int pending;

    // With no inherited thread-locals, it has neither the job group nor the session nor the user of whoever came first.
    private final Executor thread = Executors.newSingleThreadExecutor(task -> {
        Thread worker = new Thread(null, task, "relational-cache-refresh", 0, false);
        worker.setContextClassLoader(Worker.class.getClassLoader());
        worker.setDaemon(true);
        return worker;
    });

    /** It takes the place of any that waits under the same key. */
    synchronized void submit(Object key, Runnable work) {
        if (waiting.put(key, work) == null) {
            pending++;
            thread.execute(() -> {
                try {
                    take(key).run();
                } finally {
                    ended();
                }
            });
        }
    }

    private synchronized Runnable take(Object key) {
        return Objects.requireNonNull(waiting.remove(key));
    }

    private synchronized void ended() {
        pending--;
        notifyAll();
    }

    synchronized int pending() {
        return pending;
    }

    synchronized void awaitIdle() throws InterruptedException {
        while (pending > 0) {
            wait();
        }
    }
}
