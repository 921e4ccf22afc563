package dev.roundhouse.router.rules;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import dev.roundhouse.api.router.Rule.RateLimit;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import java.util.function.LongSupplier;

/**
 * A token bucket for each rule and user. Buckets go by the rule's name, so one instance outlives changes of the rules.
 * Past the bound on their number, those least recently used are forgotten, which refills them.
 */
public final class RateLimits {
    private static final int MAX_BUCKETS = 50_000;
    private static final double NANOS_PER_MINUTE = 60e9;

    private final ConcurrentMap<Key, Bucket> buckets;
    private final LongSupplier nanoTime;

    /** The clock must never go back, as {@link System#nanoTime} does not. */
    public RateLimits(LongSupplier nanoTime) {
        this(nanoTime, MAX_BUCKETS);
    }

    RateLimits(LongSupplier nanoTime, int maxBuckets) {
        this.nanoTime = nanoTime;
        buckets = CacheBuilder.newBuilder()
                .maximumSize(maxBuckets)
                .<Key, Bucket>build()
                .asMap();
    }

    /** Counts a query, and gives the message to refuse it with if the user is over the route's limit. */
    public Optional<String> admit(Decision.Route route, String user) {
        RateLimit limit = route.rateLimit();
        if (limit == null) {
            return Optional.empty();
        }
        // The name is the client's, and of any length.
        Key key =
                new Key(route.rule(), Hashing.sha256().hashUnencodedChars(user).asLong());
        long seconds = buckets.computeIfAbsent(key, _ -> new Bucket()).take(limit, nanoTime);
        return seconds == 0
                ? Optional.empty()
                : Optional.of("Rule %s limits each user to %s queries a minute. Try again in %s s."
                        .formatted(route.rule(), limit.queriesPerMinute(), seconds));
    }

    int size() {
        return buckets.size();
    }

    private record Key(String rule, long user) {}

    private static final class Bucket {
        private double used;
        private long updated;

        /** Zero if a token was taken, or else the seconds until there is one. */
        synchronized long take(RateLimit limit, LongSupplier nanoTime) {
            long now = nanoTime.getAsLong();
            double rate = limit.queriesPerMinute();
            int burst = requireNonNullElse(limit.burst(), limit.queriesPerMinute());
            if (used > 0) {
                used = Math.max(0, Math.min(used, burst) - (now - updated) * rate / NANOS_PER_MINUTE);
            }
            updated = now;
            double lacking = used + 1 - burst;
            if (lacking > 0) {
                return (long) Math.ceil(lacking * 60 / rate);
            }
            used++;
            return 0;
        }
    }
}
