package dev.roundhouse.spark.cache.advice;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * All that one driver knows, of its own queries and of other drivers'.
 *
 * @param hits by the id of a cache, with the time saved
 * @param runs by the key of an outline, with the time that it took on the sources
 */
record Note(Counts hits, Counts runs, Map<String, Outline> outlines) {
    static final Note EMPTY = new Note(Counts.NONE, Counts.NONE, Map.of());
    static final int MAX_OUTLINES = 500;
    static final Duration KEPT = Duration.ofDays(30);

    Note merge(Note other) {
        Map<String, Outline> both = new HashMap<>(outlines);
        both.putAll(other.outlines);
        return new Note(hits.merge(other.hits), runs.merge(other.runs), both);
    }

    /** Without the hits of caches that are gone, and outlines that are no longer asked for or took the least time. */
    Note trim(Set<String> caches, long now) {
        Set<String> kept = runs.totals().entrySet().stream()
                .filter(entry -> now - entry.getValue().lastAt() <= KEPT.toMillis())
                .sorted(Map.Entry.<String, Tally>comparingByValue(
                                Comparator.comparingLong(Tally::millis).reversed())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_OUTLINES)
                .map(Map.Entry::getKey)
                .collect(toSet());
        return new Note(
                hits.settle(day(now)).only(caches),
                runs.settle(day(now)).only(kept),
                Map.copyOf(Maps.filterKeys(outlines, kept::contains)));
    }

    Map<Outline, Tally> history() {
        Map<String, Tally> totals = runs.totals();
        Map<Outline, Tally> history = new HashMap<>();
        outlines.forEach((key, outline) -> history.compute(outline, (same, none) -> totals.get(key)));
        return history;
    }

    static long day(long millis) {
        return Duration.ofMillis(millis).toDays();
    }
}
