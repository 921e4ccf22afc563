package dev.roundhouse.trino.plugin.activity;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The workers as they describe themselves, and as Trino lists them. */
final class Workers {
    /** A worker that has not called for this long is not counted on. */
    private static final Duration SILENCE = Duration.ofSeconds(20);
    /** After this long, Trino has failed every query that ran on it. */
    private static final Duration OBLIVION = Duration.ofMinutes(5);

    /** Trino's view at some moment after it was asked. */
    record Listing(Set<String> active, Set<String> draining, Instant askedAt) {
        static Listing empty(Instant askedAt) {
            return new Listing(Set.of(), Set.of(), askedAt);
        }
    }

    /** A worker's latest call. It is willing if it was active, and was not told to change that. */
    private record Presence(WorkerCall call, boolean willing, Instant heardAt) {}

    private final InstantSource clock;
    private final Map<String, Presence> presences = new ConcurrentHashMap<>();
    private final Set<String> provenBoots = ConcurrentHashMap.newKeySet();
    private volatile Listing listing = Listing.empty(Instant.EPOCH);
    private volatile Instant changedAt = Instant.EPOCH;

    Workers(InstantSource clock) {
        this.clock = clock;
    }

    void hear(WorkerCall call, boolean toldToDrain) {
        Presence latest = new Presence(call, !call.draining() && !toldToDrain, clock.instant());
        Presence before = presences.put(call.nodeId(), latest);
        if (before == null || !before.call().equals(call)) {
            changedAt = latest.heardAt();
        }
    }

    void setListing(Listing latest) {
        listing = latest;
        presences.values().removeIf(presence -> !wasHeardWithin(OBLIVION, presence));
        provenBoots.retainAll(calls().map(WorkerCall::boot).collect(toUnmodifiableSet()));
    }

    Listing listing() {
        return listing;
    }

    /** When a worker last had news. */
    Instant changedAt() {
        return changedAt;
    }

    boolean isKnown(String nodeId) {
        return presences.containsKey(nodeId);
    }

    boolean isAlive(String nodeId) {
        Presence presence = presences.get(nodeId);
        return presence != null && wasHeardWithin(SILENCE, presence);
    }

    boolean isAnyAlive() {
        return presences.keySet().stream().anyMatch(this::isAlive);
    }

    /** The workers whose pods are being deleted. Silence does not take that back. */
    Set<String> stopping() {
        return nodeIds(calls().filter(WorkerCall::stopping));
    }

    boolean agreeWithTrino() {
        return nodeIds(willing()).equals(listing.active());
    }

    /** The workers that take work, by their own word and by Trino's. */
    Set<String> available() {
        return nodeIds(willing().filter(this::isListed));
    }

    /** The listed workers that have run their part of a query since they last started. */
    Set<String> proven() {
        return nodeIds(calls().filter(call -> isListed(call) && provenBoots.contains(call.boot())));
    }

    /** The available workers that are not proven. */
    Set<WorkerCall> candidates() {
        return willing()
                .filter(call -> isListed(call) && !provenBoots.contains(call.boot()))
                .collect(toUnmodifiableSet());
    }

    void recordProof(Set<WorkerCall> candidates, Collection<String> tookPart) {
        Set<String> nodes = Set.copyOf(tookPart);
        candidates.stream().filter(call -> nodes.contains(call.nodeId())).forEach(call -> provenBoots.add(call.boot()));
    }

    private Stream<WorkerCall> calls() {
        return presences.values().stream().map(Presence::call);
    }

    private Stream<WorkerCall> willing() {
        return presences.values().stream()
                .filter(presence -> presence.willing() && wasHeardWithin(SILENCE, presence))
                .map(Presence::call);
    }

    private boolean isListed(WorkerCall call) {
        return listing.active().contains(call.nodeId());
    }

    private boolean wasHeardWithin(Duration period, Presence presence) {
        return presence.heardAt().plus(period).isAfter(clock.instant());
    }

    private static Set<String> nodeIds(Stream<WorkerCall> calls) {
        return calls.map(WorkerCall::nodeId).collect(toUnmodifiableSet());
    }
}
