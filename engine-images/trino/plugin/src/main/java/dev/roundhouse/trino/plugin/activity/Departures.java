package dev.roundhouse.trino.plugin.activity;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.TrinoActivity.Drain;
import dev.roundhouse.api.live.TrinoActivity.Wait;
import dev.roundhouse.trino.plugin.activity.WorkerCall.WorkerOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Drains the workers that the operator names, and those whose pods are being deleted.
 *
 * <p>A worker is told to drain only while another one works, since a running query fails if it has no node for its next
 * split. Once Trino has stopped listing it, and every scheduler has heard so, the queries that have started are noted.
 * No later one can use the worker, so it may stop when those have ended. Trino's own state DRAINED is not used. It comes
 * too early for a stage that starts late, on nodes chosen before the drain, and never if a finished query leaks a task.
 */
final class Departures {
    /** A query's scheduler keeps its list of nodes for 5 s. */
    private static final Duration NOTICE = Duration.ofSeconds(6);

    private static final class Departure {
        Wait waitsFor = Wait.NOTICE;
        boolean ordered;

        @Nullable
        Instant unlistedSince;

        Set<String> queries = Set.of();
    }

    private final Roster roster;
    private final Map<String, Departure> departures = new HashMap<>();
    private Map<String, String> leaving = Map.of();
    private Set<String> started = Set.of();

    Departures(Roster roster) {
        this.roster = roster;
    }

    synchronized void setLeaving(Map<String, String> drainIdsByNode) {
        leaving = drainIdsByNode;
        departures.keySet().retainAll(departing());
    }

    synchronized boolean isEmpty() {
        return departing().isEmpty();
    }

    synchronized WorkerOrder answer(WorkerCall call) {
        roster.hear(call);
        Departure departure = departures.get(call.nodeId());
        if (departure == null) {
            return new WorkerOrder(false, false);
        }
        if (!call.draining() && departure.waitsFor != Wait.ANOTHER_WORKER) {
            restart(departure, Wait.NOTICE);
        }
        boolean joining =
                roster.presence(call.nodeId()).filter(roster::isJoining).isPresent();
        return new WorkerOrder(departure.ordered && !joining, departure.waitsFor == Wait.NOTHING);
    }

    /**
     * Takes each drain as far as it can go.
     *
     * @param listing taken before the queries were listed
     * @param startedQueries the live queries that may have chosen their nodes
     * @param closed whether the generation has no work, and gets no more, so that its last worker may go
     */
    synchronized void advance(Roster.Listing listing, Set<String> startedQueries, boolean closed) {
        started = startedQueries;
        Set<String> departing = departing();
        departures.keySet().retainAll(departing);
        boolean othersWork = !departing.containsAll(roster.working());
        for (String node : departing) {
            Departure departure = departures.computeIfAbsent(node, _ -> new Departure());
            Optional<Roster.Presence> presence = roster.presence(node);
            boolean listed = listing.active().contains(node);
            if (departure.waitsFor == Wait.NOTHING && !listed) {
                continue;
            }
            if (!othersWork && !closed && presence.isPresent()) {
                departure.ordered = false;
                restart(departure, Wait.ANOTHER_WORKER);
                continue;
            }
            departure.ordered = true;
            boolean willing = presence.filter(
                            found -> !found.call().draining() || found.since().isAfter(listing.askedAt()))
                    .isPresent();
            if (listed || willing || departure.waitsFor == Wait.ANOTHER_WORKER) {
                restart(departure, Wait.NOTICE);
            } else {
                awaitQueries(departure, listing);
            }
            if (departure.waitsFor == Wait.NOTICE) {
                roster.hurry();
            }
        }
    }

    private void awaitQueries(Departure departure, Roster.Listing listing) {
        if (departure.waitsFor == Wait.NOTICE) {
            Instant since = requireNonNullElse(departure.unlistedSince, listing.answeredAt());
            departure.unlistedSince = since;
            if (listing.askedAt().isBefore(since.plus(NOTICE))) {
                return;
            }
            departure.queries = started;
        }
        departure.queries = departure.queries.stream().filter(started::contains).collect(toSet());
        departure.waitsFor = departure.queries.isEmpty() ? Wait.NOTHING : Wait.QUERIES;
    }

    synchronized Map<String, Drain> report() {
        Map<String, Drain> drains = new HashMap<>();
        leaving.forEach((node, id) -> {
            Departure departure = departures.get(node);
            if (departure != null) {
                boolean noted = departure.waitsFor == Wait.QUERIES || departure.waitsFor == Wait.NOTHING;
                drains.put(id, Drain.of(departure.waitsFor, noted ? departure.queries : started));
            }
        });
        return drains;
    }

    private static void restart(Departure departure, Wait wait) {
        departure.waitsFor = wait;
        departure.unlistedSince = null;
    }

    private Set<String> departing() {
        Set<String> nodes = new HashSet<>(leaving.keySet());
        nodes.addAll(roster.stopping());
        return nodes;
    }
}
