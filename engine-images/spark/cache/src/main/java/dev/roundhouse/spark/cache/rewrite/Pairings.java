package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.plan.Leaf;
import java.util.ArrayList;
import java.util.List;

/** The ways to pair a cache's leaves with a query's. A table that is joined to itself gives several. */
final class Pairings {
    static final int NONE = -1;
    private static final int MAX_PAIRINGS = 64;

    private final List<Leaf> cache;
    private final List<Leaf> query;
    private final List<List<Integer>> found = new ArrayList<>();

    private Pairings(List<Leaf> cache, List<Leaf> query) {
        this.cache = cache;
        this.query = query;
    }

    /**
     * Each has, for each of the cache's leaves, the place of its partner in the query or {@link #NONE}. At least one has a
     * partner.
     */
    static List<List<Integer>> of(List<Leaf> cache, List<Leaf> query) {
        Pairings pairings = new Pairings(cache, query);
        pairings.extend(new ArrayList<>());
        return pairings.found;
    }

    private void extend(List<Integer> partners) {
        if (partners.size() == cache.size()) {
            if (partners.stream().anyMatch(partner -> partner != NONE)) {
                found.add(List.copyOf(partners));
            }
            return;
        }
        Leaf leaf = cache.get(partners.size());
        int free = 0;
        for (int partner = 0; partner < query.size(); partner++) {
            if (!partners.contains(partner) && areSame(leaf, query.get(partner))) {
                free++;
                extend(partners, partner);
            }
        }
        // A leaf goes without only if there are too few partners for it and its twins.
        if (free
                < cache.subList(partners.size(), cache.size()).stream()
                        .filter(later -> areSame(leaf, later))
                        .count()) {
            extend(partners, NONE);
        }
    }

    private void extend(List<Integer> partners, int partner) {
        if (found.size() < MAX_PAIRINGS) {
            partners.add(partner);
            extend(partners);
            partners.remove(partners.size() - 1);
        }
    }

    /** The id of a leaf that is no table is costly to work out. */
    private static boolean areSame(Leaf one, Leaf other) {
        return one.table().isPresent() == other.table().isPresent() && one.id().equals(other.id());
    }
}
