package dev.roundhouse.router.queue;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The held groups that queries have lately asked for. A query that goes to a fallback or is refused never stands in line
 * where the operator would see it, and must wake its group all the same.
 */
final class MissedGroups {
    /** Several of the operator's polls. */
    static final Duration REMEMBERED_FOR = Duration.ofSeconds(10);

    private final InstantSource clock;
    private final Map<String, Instant> lastAsked = new ConcurrentHashMap<>();

    MissedGroups(InstantSource clock) {
        this.clock = clock;
    }

    void note(String group) {
        lastAsked.put(group, clock.instant());
    }

    Set<String> lately() {
        lastAsked.values().removeIf(clock.instant().minus(REMEMBERED_FOR)::isAfter);
        return Set.copyOf(lastAsked.keySet());
    }
}
