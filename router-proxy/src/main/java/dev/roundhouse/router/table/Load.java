package dev.roundhouse.router.table;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/**
 * How many live queries a coordinator has: its own last count, and this replica's submissions that the count can't have
 * included. Trino lists a query only from its first poll on, so a submission leaves the sum with the first count that
 * is begun after that poll.
 */
public final class Load {
    /** By then the first poll has gone through another replica, or will never come. */
    private static final long FIRST_POLL_NANOS = Duration.ofSeconds(3).toNanos();

    enum State {
        AWAITED,
        KNOWN,
        UNAVAILABLE
    }

    private final LongSupplier nanoTime;
    private final Deque<Long> unpolled = new ArrayDeque<>();
    private final AtomicBoolean urgent = new AtomicBoolean();
    private volatile State state = State.AWAITED;
    private long polled;
    private long polledBeforeCount;
    private int count;

    Load(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    State state() {
        return state;
    }

    synchronized long queries() {
        return count + (polled - polledBeforeCount) + unpolled.size();
    }

    synchronized void submitted() {
        expire();
        unpolled.addLast(nanoTime.getAsLong());
    }

    /** Takes back a submission that the cluster did not take. */
    public synchronized void withdrawn() {
        unpolled.pollLast();
    }

    public synchronized void firstPollAnswered() {
        if (unpolled.pollFirst() != null) {
            polled++;
        }
    }

    /** Returns what to give {@link #counted} when the answer comes. */
    public synchronized long beginCount() {
        expire();
        return polled;
    }

    public synchronized void counted(long begun, int queries) {
        polledBeforeCount = begun;
        count = queries;
        state = State.KNOWN;
    }

    public void unavailable() {
        state = State.UNAVAILABLE;
    }

    /** The count is no longer kept up. */
    public void forget() {
        state = State.AWAITED;
    }

    void hurry() {
        urgent.set(true);
    }

    /** Whether a query has been held back by this count since the last call. */
    public boolean takeUrgency() {
        return urgent.getAndSet(false);
    }

    private void expire() {
        long now = nanoTime.getAsLong();
        while (!unpolled.isEmpty() && now - unpolled.getFirst() > FIRST_POLL_NANOS) {
            firstPollAnswered();
        }
    }
}
