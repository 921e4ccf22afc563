package dev.roundhouse.router.table;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the clusters of one group: the least load over weight. Among equals, or when any load is unknown, they
 * take turns in proportion to their weights.
 */
final class Balancer {
    private final List<Backend> members;
    private final @Nullable Integer cap;
    private final long[] credits;

    Balancer(List<Backend> members, @Nullable Integer cap) {
        this.members = List.copyOf(members);
        this.cap = cap;
        this.credits = new long[members.size()];
    }

    boolean hasReady(Set<String> excluded) {
        for (Backend member : members) {
            if (offered(member, excluded)) {
                return true;
            }
        }
        return false;
    }

    /** Counts one more query on the cluster that it returns. There is none when the group is full. */
    @Nullable
    Backend reserve(Set<String> excluded) {
        if (members.size() == 1 && cap == null) {
            return offered(members.getFirst(), excluded) ? members.getFirst() : null;
        }
        synchronized (this) {
            Backend chosen = isFull() ? null : choose(excluded);
            if (chosen != null && chosen.measured()) {
                chosen.load().submitted();
            }
            return chosen;
        }
    }

    private boolean isFull() {
        if (cap == null) {
            return false;
        }
        long queries = 0;
        for (Backend member : members) {
            if (member.coordinator().healthy()) {
                queries += switch (member.load().state()) {
                    case KNOWN -> member.load().queries();
                    case AWAITED -> cap;
                    case UNAVAILABLE -> 0;
                };
            }
        }
        if (queries < cap) {
            return false;
        }
        members.forEach(member -> member.load().hurry());
        return true;
    }

    private @Nullable Backend choose(Set<String> excluded) {
        int[] offered = IntStream.range(0, members.size())
                .filter(i -> offered(members.get(i), excluded))
                .toArray();
        boolean known =
                IntStream.of(offered).allMatch(i -> members.get(i).load().state() == Load.State.KNOWN);
        double[] shares = IntStream.of(offered)
                .mapToObj(members::get)
                .mapToDouble(member -> known ? (double) member.load().queries() / member.weight() : 0)
                .toArray();
        double least = Arrays.stream(shares).min().orElse(0);
        int best = -1;
        long weights = 0;
        for (int n = 0; n < offered.length; n++) {
            if (shares[n] <= least) {
                int i = offered[n];
                credits[i] += members.get(i).weight();
                weights += members.get(i).weight();
                best = best < 0 || credits[i] > credits[best] ? i : best;
            }
        }
        if (best < 0) {
            return null;
        }
        credits[best] -= weights;
        return members.get(best);
    }

    private static boolean offered(Backend member, Set<String> excluded) {
        return member.ready() && !excluded.contains(member.name());
    }
}
