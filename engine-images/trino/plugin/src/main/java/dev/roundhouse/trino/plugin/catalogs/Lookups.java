package dev.roundhouse.trino.plugin.catalogs;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.trino.plugin.client.LiveQuery;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a moment at which no query will look a catalog up by its name. A transaction looks each name up once, and keeps
 * what it found. Most statements do so while they are analysed, which Trino begins at once, even for a queued one. The
 * others are DDL, which does so when it runs, and readers of metadata tables.
 */
final class Lookups {
    private static final List<String> WAITING = List.of("QUEUED", "WAITING_FOR_RESOURCES");
    private static final List<String> UNFINISHED =
            List.of("QUEUED", "WAITING_FOR_RESOURCES", "DISPATCHING", "PLANNING", "STARTING", "RUNNING");
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);
    private static final Duration PAUSE = Duration.ofMillis(20);
    private static final int TIDY_ABOVE = 1000;

    private final TrinoClient trino;
    private final QueryDoor door;
    private final InstantSource clock;
    private final Map<String, Reading> readings = new HashMap<>();

    /** The queries that outlasted the last wait. While one of them is left, holding others would be in vain. */
    private Set<String> stubborn = Set.of();

    Lookups(TrinoClient trino, QueryDoor door, InstantSource clock) {
        this.trino = trino;
        this.door = door;
        this.clock = clock;
    }

    /** If this returns true, the door is shut, and the caller reopens it. */
    boolean shutDoorWhenNoneIsLeft() throws IOException, InterruptedException {
        if (!Collections.disjoint(stubborn, pending())) {
            return false;
        }
        boolean quiet = false;
        door.shut();
        try {
            Instant deadline = clock.instant().plus(LONGEST_WAIT);
            stubborn = pending();
            while (!stubborn.isEmpty() && clock.instant().isBefore(deadline)) {
                Thread.sleep(PAUSE);
                stubborn = pending();
            }
            quiet = stubborn.isEmpty();
            return quiet;
        } finally {
            if (!quiet) {
                door.reopen();
            }
        }
    }

    /** Keeps the door's memory small where no catalog is ever edited. */
    void tidy() throws IOException, InterruptedException {
        if (door.remembered() > TIDY_ABOVE) {
            var _ = pending();
        }
    }

    /** The queries that may yet look a catalog up. */
    private Set<String> pending() throws IOException, InterruptedException {
        Set<String> arrivals = door.arrivals();
        Instant asked = clock.instant();
        List<LiveQuery> queries = trino.liveQueries(UNFINISHED);
        Set<String> live = queries.stream().map(LiveQuery::queryId).collect(toSet());
        readings.keySet().retainAll(live);
        door.forgetEnded(live);

        Set<String> pending = new HashSet<>();
        for (LiveQuery query : queries) {
            if (mayLookUp(query, asked)) {
                pending.add(query.queryId());
            }
        }
        Set<String> listed = new HashSet<>();
        for (String id : arrivals) {
            if (live.contains(id)
                    || trino.state(id)
                            .filter(state -> !UNFINISHED.contains(state))
                            .isPresent()) {
                listed.add(id);
            } else {
                pending.add(id);
            }
        }
        door.markListed(listed);
        return pending;
    }

    private boolean mayLookUp(LiveQuery query, Instant asked) {
        return query.queryType() == null
                || query.queryType().equals("DATA_DEFINITION")
                || (WAITING.contains(query.state()) && !isAnalysed(query, asked))
                || door.readsListings(query.queryId());
    }

    /** The only sign that the analysis of a waiting query has ended is that its time stands still. */
    private boolean isAnalysed(LiveQuery query, Instant asked) {
        String time = query.queryStats().analysisTime();
        Reading first = readings.get(query.queryId());
        if (first == null || !first.time().equals(time)) {
            readings.put(query.queryId(), new Reading(time, clock.instant()));
            return false;
        }
        return first.hasBegun() && first.at().plus(first.resolution()).isBefore(asked);
    }

    private record Reading(String time, Instant at) {
        boolean hasBegun() {
            return time.chars().anyMatch(digit -> digit >= '1' && digit <= '9');
        }

        /** Trino gives two decimals of the unit. */
        Duration resolution() {
            Duration unit = switch (time.replaceAll("[0-9.]", "")) {
                case "d" -> Duration.ofDays(1);
                case "h" -> Duration.ofHours(1);
                case "m" -> Duration.ofMinutes(1);
                default -> Duration.ofSeconds(1);
            };
            return unit.dividedBy(100);
        }
    }
}
