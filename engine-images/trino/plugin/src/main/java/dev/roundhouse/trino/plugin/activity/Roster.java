package dev.roundhouse.trino.plugin.activity;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.trino.plugin.client.NoWorkerException;
import dev.roundhouse.trino.plugin.client.StatementFailedException;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workers as they describe themselves, and as Trino lists them. Listing them is a query, so it is rare while the two agree. */
public final class Roster {
    private static final String ACTIVE_WORKERS =
            "SELECT node_id FROM system.runtime.nodes WHERE state = 'active' AND NOT coordinator";
    /** Every active node reads its own tasks, and the answers pass through the workers' exchanges. */
    private static final String PROOF = "SELECT DISTINCT node_id FROM system.runtime.tasks";

    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration PATIENT = Duration.ofSeconds(5);
    private static final Duration SETTLED = Duration.ofMinutes(1);
    /** A worker that has not called for this long is taken for dead. */
    private static final Duration SILENCE = Duration.ofSeconds(20);
    /** Trino lists a new worker well within this time. */
    private static final Duration JOINING_TIME = Duration.ofSeconds(30);
    /** One failure is most often a worker that went away. */
    private static final int PROOF_FAILURES_TOLERATED = 2;

    /** Trino's answer, which was true at some moment between the two times. */
    record Listing(Set<String> active, Instant askedAt, Instant answeredAt) {}

    /** A worker's latest call, and since when its calls have named the same boot and state. */
    record Presence(WorkerCall call, Instant since, Instant heardAt) {}

    private final TrinoClient trino;
    private final InstantSource clock;
    private final Map<String, Presence> presences = new ConcurrentHashMap<>();
    private final Set<String> joinedBoots = ConcurrentHashMap.newKeySet();
    private final Set<String> proven = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean hurried = new AtomicBoolean();
    private volatile Listing listing = new Listing(Set.of(), Instant.EPOCH, Instant.EPOCH);
    private volatile Instant eagerUntil = Instant.EPOCH;
    private volatile @Nullable String proofError;
    private int proofFailures;

    Roster(TrinoClient trino, InstantSource clock) {
        this.trino = trino;
        this.clock = clock;
    }

    void hear(WorkerCall call) {
        Instant now = clock.instant();
        Presence before = presences.get(call.nodeId());
        boolean same = before != null
                && before.call().boot().equals(call.boot())
                && before.call().draining() == call.draining();
        presences.put(
                call.nodeId(), new Presence(call, same ? requireNonNull(before).since() : now, now));
        if (!same) {
            eagerUntil = now.plus(JOINING_TIME);
        }
    }

    /** Asks for a fresh listing. */
    void hurry() {
        hurried.set(true);
    }

    Listing listing() {
        return listing;
    }

    /** Nothing, if the worker is silent. */
    Optional<Presence> presence(String nodeId) {
        return Optional.ofNullable(presences.get(nodeId)).filter(this::isAlive);
    }

    /** The live workers whose pods are being deleted. */
    Set<String> stopping() {
        return alive().filter(WorkerCall::stopping).map(WorkerCall::nodeId).collect(toSet());
    }

    /** Trino 476 takes a worker for active when it first hears of it, whatever its state, so one can't leave before that. */
    boolean isJoining(Presence presence) {
        return !presence.call().draining()
                && !joinedBoots.contains(presence.call().boot())
                && presence.since().plus(JOINING_TIME).isAfter(clock.instant());
    }

    Set<String> provenWorkers() {
        return listing.active().stream().filter(proven::contains).collect(toSet());
    }

    /** The workers that take work by their own word and by Trino's, and have done some. */
    Set<String> working() {
        Set<String> willing = willing();
        return provenWorkers().stream().filter(willing::contains).collect(toSet());
    }

    @Nullable
    String proofError() {
        return proofError;
    }

    public Duration list() throws IOException, InterruptedException {
        Instant now = clock.instant();
        Duration pause =
                willing().equals(listing.active()) ? SETTLED : now.isBefore(eagerUntil) ? Duration.ZERO : PATIENT;
        if (!hurried.getAndSet(false) && now.isBefore(listing.answeredAt().plus(pause))) {
            return TICK;
        }
        Set<String> active;
        try {
            active = Set.copyOf(trino.execute(ACTIVE_WORKERS));
        } catch (NoWorkerException e) {
            active = Set.of();
        }
        listing = new Listing(active, now, clock.instant());
        presences
                .values()
                .removeIf(presence -> !isAlive(presence)
                        && !listing.active().contains(presence.call().nodeId()));
        proven.retainAll(presences.keySet());
        joinedBoots.retainAll(alive().map(WorkerCall::boot).collect(toSet()));
        alive().filter(call -> listing.active().contains(call.nodeId()))
                .map(WorkerCall::boot)
                .forEach(joinedBoots::add);
        return TICK;
    }

    public Duration prove() throws IOException, InterruptedException {
        Set<String> willing = willing();
        if (listing.active().stream().filter(willing::contains).allMatch(proven::contains)) {
            proofFailures = 0;
            proofError = null;
            return Duration.ofMillis(200);
        }
        try {
            proven.addAll(trino.execute(PROOF));
            return TICK;
        } catch (StatementFailedException e) {
            if (++proofFailures > PROOF_FAILURES_TOLERATED && proofError == null) {
                proofError = e.unmaskedExplanation();
            }
            return PATIENT;
        }
    }

    private Set<String> willing() {
        return alive().filter(call -> !call.draining()).map(WorkerCall::nodeId).collect(toSet());
    }

    private Stream<WorkerCall> alive() {
        return presences.values().stream().filter(this::isAlive).map(Presence::call);
    }

    private boolean isAlive(Presence presence) {
        return presence.heardAt().plus(SILENCE).isAfter(clock.instant());
    }
}
