package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.refresh.Freshness;
import java.util.Optional;
import org.apache.spark.sql.classic.SparkSession;

/** @param reason why it is not fresh. It may tell of the sources' contents, which the word does not */
record State(String word, Optional<String> reason) {
    static State of(SparkSession session, Cache cache) {
        if (cache.version() == null) {
            return new State("unbuilt", Optional.empty());
        }
        Optional<String> reason = Freshness.staleness(session, cache);
        return new State(reason.isPresent() ? "stale" : "fresh", reason);
    }
}
