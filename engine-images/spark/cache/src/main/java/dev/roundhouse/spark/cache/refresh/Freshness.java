package dev.roundhouse.spark.cache.refresh;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.sources.SourceStates;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.classic.SparkSession;

/** Whether a cache matches its sources, whatever a query would make of it. */
public final class Freshness {
    private Freshness() {}

    /** Why it needs a refresh. It analyses the cache's query, and so is not for the path of another. */
    public static Optional<String> staleness(SparkSession session, Cache cache) {
        Version version = cache.version();
        if (version == null) {
            return Optional.of("it has not been built");
        }
        try {
            Analysis analysis = Analysis.of(session, cache.definition().query());
            return changedSource(analysis.session(), version)
                    .or(() -> unless(
                            analysis.shape().digest().equals(version.digest()),
                            "a view or table under it was redefined"))
                    .or(() -> unless(
                            CacheStore.required(session).hasAllFiles(cache.definition(), version),
                            "its files are missing"));
        } catch (Exception e) {
            return Optional.of("its query no longer works: " + e.getMessage());
        }
    }

    static Optional<String> changedSource(SparkSession session, Version version) {
        return session.withActive(() -> version.sources().stream()
                .flatMap(source -> SourceStates.staleness(session, source, List.of()).stream())
                .findFirst());
    }

    private static Optional<String> unless(boolean holds, String reason) {
        return holds ? Optional.empty() : Optional.of(reason);
    }
}
