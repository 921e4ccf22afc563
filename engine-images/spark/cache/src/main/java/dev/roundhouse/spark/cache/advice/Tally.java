package dev.roundhouse.spark.cache.advice;

/**
 * Some queries and a time of theirs.
 *
 * @param leastMillis the least that one of them added
 * @param lastAt in milliseconds since 1970
 */
record Tally(long queries, long millis, long leastMillis, long lastAt) {
    static Tally one(long millis, long at) {
        return new Tally(1, millis, millis, at);
    }

    Tally plus(Tally other) {
        return with(queries + other.queries, millis + other.millis, other);
    }

    /** Of two copies of one tally, which only grows. */
    Tally later(Tally other) {
        return with(Math.max(queries, other.queries), Math.max(millis, other.millis), other);
    }

    private Tally with(long queries, long millis, Tally other) {
        return new Tally(queries, millis, Math.min(leastMillis, other.leastMillis), Math.max(lastAt, other.lastAt));
    }
}
