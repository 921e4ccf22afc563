package dev.roundhouse.trino.plugin.client;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When to try again what has failed: after 2 s, and then at doubling intervals up to 256 s. */
public record Retry(int doublings, Instant at) {
    private static final Duration FIRST = Duration.ofSeconds(2);
    private static final int MAX_DOUBLINGS = 7;

    public static Retry after(@Nullable Retry last, Instant now) {
        int doublings = last == null ? 0 : Math.min(last.doublings() + 1, MAX_DOUBLINGS);
        return new Retry(doublings, now.plus(FIRST.multipliedBy(1L << doublings)));
    }

    public boolean isDue(Instant now) {
        return !now.isBefore(at);
    }
}
