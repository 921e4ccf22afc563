package dev.roundhouse.router.http;

import java.util.concurrent.Semaphore;

/**
 * A bound on memory that many requests share. The first part of each comes from a pool of its own, so that large
 * requests can never crowd out ordinary ones.
 */
public final class MemoryBudget {
    private static final int ORDINARY_BYTES = 64 << 10;

    private final Semaphore ordinary;
    private final Semaphore large;

    public MemoryBudget(int ordinaryBytes, int largeBytes) {
        ordinary = new Semaphore(ordinaryBytes);
        large = new Semaphore(largeBytes);
    }

    public Lease lease() {
        return new Lease();
    }

    /** For one thread at a time. */
    public final class Lease {
        private int ordinaryHeld;
        private int largeHeld;

        public boolean growTo(int size) {
            int moreOrdinary = Math.max(Math.min(size, ORDINARY_BYTES) - ordinaryHeld, 0);
            if (!ordinary.tryAcquire(moreOrdinary)) {
                return false;
            }
            ordinaryHeld += moreOrdinary;
            int moreLarge = size - ORDINARY_BYTES - largeHeld;
            if (moreLarge > 0) {
                if (!large.tryAcquire(moreLarge)) {
                    return false;
                }
                largeHeld += moreLarge;
            }
            return true;
        }

        public void release() {
            if (ordinaryHeld > 0) {
                ordinary.release(ordinaryHeld);
                large.release(largeHeld);
                ordinaryHeld = 0;
                largeHeld = 0;
            }
        }
    }
}
