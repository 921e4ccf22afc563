package dev.roundhouse.trino.plugin.resourcegroups;

import io.trino.spi.resourcegroups.ResourceGroupId;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Trino refuses a subgroup to a group with queued queries, and a query to a group with queued subgroups. So when an edit
 * turns a leaf into a parent, or back, new queries go to a stand-in, the name with a tilde, until the old queue is empty.
 */
final class Shapes {
    /** Longer than Trino takes from choosing a query's group to listing the query. */
    private static final Duration TIME_TO_LIST = Duration.ofSeconds(1);

    private final InstantSource clock;
    private final Map<List<String>, Use> uses = new HashMap<>();
    private boolean standInUsed;

    Shapes(InstantSource clock) {
        this.clock = clock;
    }

    synchronized ResourceGroupId place(ResourceGroupId declared) {
        List<String> names = declared.getSegments();
        List<String> path = new ArrayList<>();
        for (String name : names) {
            path.add(name);
            boolean leaf = path.size() == names.size();
            while (hasOtherShape(path, leaf)) {
                path.add(path.removeLast() + "~");
                standInUsed = true;
            }
            uses.put(List.copyOf(path), new Use(leaf, clock.instant()));
        }
        return new ResourceGroupId(path);
    }

    private boolean hasOtherShape(List<String> path, boolean leaf) {
        Use use = uses.get(path);
        return use != null && use.leaf() != leaf;
    }

    synchronized boolean hasUses() {
        return !uses.isEmpty();
    }

    synchronized boolean wasStandInUsed() {
        return standInUsed;
    }

    /** Lets every group that had no queue at the given time take either shape. */
    synchronized void release(List<List<String>> groupsOfQueued, Instant at) {
        Set<List<String>> queues = new HashSet<>();
        for (List<String> group : groupsOfQueued) {
            IntStream.rangeClosed(1, group.size()).forEach(depth -> queues.add(group.subList(0, depth)));
        }
        uses.entrySet()
                .removeIf(use -> !queues.contains(use.getKey())
                        && use.getValue().at().plus(TIME_TO_LIST).isBefore(at));
        standInUsed = false;
    }

    private record Use(boolean leaf, Instant at) {}
}
