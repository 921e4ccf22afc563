package dev.roundhouse.trino.plugin.agent;

import dev.roundhouse.trino.plugin.client.NoWorkerException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Repeats one step on a thread of its own, so that a step which waits on Trino delays no other. */
final class Loop implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Loop.class.getName());
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread;

    Loop(String name, Step step) {
        thread = Thread.ofPlatform().daemon().name("roundhouse-" + name).unstarted(() -> repeat(step));
    }

    void start() {
        thread.start();
    }

    /** Cuts the pause short. */
    void wake() {
        wakeUps.release();
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void repeat(Step step) {
        String lastFailure = "";
        try {
            while (true) {
                Duration pause = PAUSE_AFTER_FAILURE;
                wakeUps.drainPermits();
                try {
                    pause = step.run();
                    lastFailure = "";
                } catch (IOException | RuntimeException e) {
                    if (!e.toString().equals(lastFailure)) {
                        lastFailure = e.toString();
                        LOG.log(e instanceof NoWorkerException ? Level.INFO : Level.WARNING, "Will try again: " + e);
                    }
                }
                var _ = wakeUps.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    interface Step {
        /** Returns how long to pause before the next run. */
        Duration run() throws IOException, InterruptedException;
    }
}
