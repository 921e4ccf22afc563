package dev.roundhouse.trino.plugin.agent;

import dev.roundhouse.trino.plugin.client.NoWorkerException;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Knows which workers are active. Asking is a query, so it asks often only while a change is expected. */
final class WorkerWatch {
    private static final String ACTIVE_WORKERS =
            "SELECT node_id FROM system.runtime.nodes WHERE state = 'active' AND NOT coordinator";

    private static final Duration EAGER = Duration.ofSeconds(1);
    private static final Duration PATIENT = Duration.ofSeconds(5);
    private static final Duration SETTLED = Duration.ofMinutes(1);
    private static final int EAGER_ASKS = 30;

    private final TrinoClient trino;
    private final AtomicReference<Set<String>> expected = new AtomicReference<>();
    private final AtomicInteger asksSinceChange = new AtomicInteger();
    private volatile Set<String> active = Set.of();

    WorkerWatch(TrinoClient trino) {
        this.trino = trino;
    }

    Set<String> active() {
        return active;
    }

    /** Returns whether that is news. */
    boolean expect(Set<String> workers) {
        boolean changed = !workers.equals(expected.getAndSet(workers));
        if (changed) {
            asksSinceChange.set(0);
        }
        return changed;
    }

    Duration ask() throws IOException, InterruptedException {
        try {
            active = Set.copyOf(trino.execute(ACTIVE_WORKERS));
        } catch (NoWorkerException e) {
            active = Set.of();
        }
        Set<String> workers = expected.get();
        if (workers == null || workers.equals(active)) {
            asksSinceChange.set(0);
            return SETTLED;
        }
        return asksSinceChange.incrementAndGet() < EAGER_ASKS ? EAGER : PATIENT;
    }
}
