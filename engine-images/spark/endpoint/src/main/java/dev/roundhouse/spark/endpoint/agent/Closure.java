package dev.roundhouse.spark.endpoint.agent;

import com.google.common.collect.Comparators;
import dev.roundhouse.api.live.Closing;
import dev.roundhouse.api.live.Drain;
import dev.roundhouse.api.live.Wait;
import dev.roundhouse.spark.connect.ConnectWork;
import dev.roundhouse.spark.endpoint.query.Queries;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One drain of the generation: finds out when the driver could stop without a user noticing. */
final class Closure {
    /** Covers a statement that a router had already sent, and a client that repeats its last poll. */
    static final Duration QUIET_PERIOD = Duration.ofSeconds(5);

    /** A refresh that is cut short only leaves its cache unused, which is not worth holding up a rollout for long. */
    private static final Duration WAIT_FOR_REFRESHES = Duration.ofMinutes(5);

    private @Nullable String id;
    private @Nullable Instant unroutedSince;

    Drain look(
            Closing closing,
            Queries.Activity queries,
            Optional<ConnectWork> connect,
            boolean refreshing,
            Audit audit,
            Instant now) {
        if (!closing.unrouted()) {
            unroutedSince = null;
        } else if (unroutedSince == null || !closing.id().equals(id)) {
            unroutedSince = now;
        }
        id = closing.id();
        Set<String> live = new HashSet<>(queries.live());
        connect.ifPresent(work -> live.addAll(work.running()));
        if (!live.isEmpty()) {
            return Drain.of(Wait.QUERIES, live);
        }
        if (unroutedSince == null || !isQuiet(Duration.between(unroutedSince, now))) {
            return Drain.of(Wait.NOTICE, Set.of());
        }
        if (refreshing
                && now.isBefore(
                        Comparators.max(unroutedSince, queries.lastBusy()).plus(WAIT_FOR_REFRESHES))) {
            return Drain.of(Wait.REFRESHES, Set.of());
        }
        boolean clientsGone = queries.untold().isEmpty()
                && isQuiet(Duration.between(queries.lastBusy(), now))
                && connect.map(work -> isQuiet(work.idleFor())).orElse(true);
        if (!clientsGone) {
            return Drain.of(Wait.CLIENTS, queries.untold());
        }
        return Drain.of(audit.isComplete() ? Wait.NOTHING : Wait.AUDIT, Set.of());
    }

    private static boolean isQuiet(Duration time) {
        return time.compareTo(QUIET_PERIOD) >= 0;
    }
}
