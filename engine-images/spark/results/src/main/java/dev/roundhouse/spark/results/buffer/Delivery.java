package dev.roundhouse.spark.results.buffer;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** What the thread that runs a query works with: its share of the store, the client's outbox, and a bell that wakes it. */
public final class Delivery {
    private final Semaphore bell = new Semaphore(0);
    private final Outbox outbox = new Outbox(bell::release);
    private final Store.Share share;

    public Delivery(Store store) {
        this.share = store.newShare();
    }

    public Outbox outbox() {
        return outbox;
    }

    public Store.Share share() {
        return share;
    }

    public void wake() {
        bell.release();
    }

    /** Waits until something has happened since the last call, and throws if the result has failed or is closed. */
    public void awaitChange() throws InterruptedException {
        bell.acquire();
        bell.drainPermits();
        outbox.throwIfFailed();
    }

    /** Waits until the client is about to run out of rows, and tells whether it is. */
    public boolean awaitRoom(Duration wait) throws InterruptedException {
        long deadline = System.nanoTime() + wait.toNanos();
        while (outbox.isLagging()) {
            if (!bell.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                return false;
            }
        }
        outbox.throwIfFailed();
        return true;
    }

    /** Encodes rows that the driver has, at the client's pace. */
    public void sendAll(Chunker chunks) throws InterruptedException {
        while (chunks.hasNext()) {
            while (outbox.isLagging()) {
                awaitChange();
            }
            sendNext(chunks);
        }
    }

    /** Returns the chunk's size as JSON. */
    public int sendNext(Chunker chunks) {
        outbox.throwIfFailed();
        Store.Held chunk = share.put(chunks.nextPlain());
        outbox.add(0, chunk, 0, chunk.rows());
        return chunk.jsonBytes();
    }
}
