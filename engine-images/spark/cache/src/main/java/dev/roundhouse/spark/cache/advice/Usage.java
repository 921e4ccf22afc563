package dev.roundhouse.spark.cache.advice;

import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** The use of a location's caches, by all drivers past and present, as of one moment. */
public final class Usage {
    /** The time saved is an estimate. */
    public record Totals(long hits, long savedMillis, Optional<Instant> lastHit) {}

    private final Map<String, Tally> hits;

    private Usage(Map<String, Tally> hits) {
        this.hits = hits;
    }

    /** Reads the location. */
    public static Usage of(CacheStore store) {
        return new Usage(QueryListener.read(store).hits().totals());
    }

    public Totals of(Definition definition) {
        Tally tally = hits.get(definition.id());
        return tally == null
                ? new Totals(0, 0, Optional.empty())
                : new Totals(tally.queries(), tally.millis(), Optional.of(Instant.ofEpochMilli(tally.lastAt())));
    }
}
