package dev.roundhouse.spark.cache.rewrite;

import com.google.common.cache.CacheBuilder;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.time.Duration;
import java.util.List;
import org.apache.spark.sql.classic.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What each cache's rows are. A JVM analyses a definition once, and trusts the result only if it has the version's digest.
 * It then stays true of those rows, whatever becomes of the views that the definition names.
 */
public final class Shapes {
    private static final Logger LOG = LoggerFactory.getLogger(Shapes.class);

    private record Id(String definition, String digest) {}

    private static final com.google.common.cache.Cache<Id, Pattern> PATTERNS = CacheBuilder.newBuilder()
            .expireAfterAccess(Duration.ofDays(7))
            .maximumSize(5_000)
            .build();

    /** So that a broken definition does not cost each query an analysis. */
    private static final com.google.common.cache.Cache<Id, Mismatch> FAILURES =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();

    private Shapes() {}

    /** Does beforehand what the first queries would have to. */
    public static void warm(SparkSession session) {
        for (Cache cache : CacheStore.of(session).map(CacheStore::known).orElse(List.of())) {
            try {
                of(session, cache);
            } catch (Mismatch e) {
                LOG.info("The cache {} is not in use: {}", cache.definition().name(), e.getMessage());
            }
        }
    }

    static Pattern of(SparkSession session, Cache cache) throws Mismatch {
        Version version = cache.version();
        Id id = new Id(cache.definition().id(), version == null ? "" : version.digest());
        Pattern pattern = PATTERNS.getIfPresent(id);
        if (pattern != null) {
            return pattern;
        }
        Mismatch failure = FAILURES.getIfPresent(id);
        if (failure == null) {
            try {
                Shape shape = Analysis.of(session, cache.definition().query()).shape();
                if (version == null || shape.digest().equals(version.digest())) {
                    pattern = new Pattern(shape);
                    PATTERNS.put(id, pattern);
                    return pattern;
                }
                failure = new Mismatch(() -> "it is stale: a view or table that it reads was redefined");
            } catch (Exception e) {
                // Spark's message may list the columns of a table that this user is denied.
                failure = new Mismatch(() -> "its query is no longer valid. DESCRIBE CACHE says why");
            }
            if (!Thread.currentThread().isInterrupted()) {
                FAILURES.put(id, failure);
            }
        }
        throw failure;
    }
}
