package dev.roundhouse.spark.cache.refresh;

import com.google.common.cache.CacheBuilder;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.TablesRead;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.classic.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The refreshes that no statement waits for: after a write, and a lazy cache's first. The JVM runs one at a time. */
public final class Background {
    private static final Logger LOG = LoggerFactory.getLogger(Background.class);
    private static final Worker WORKER = new Worker();
    private static final Map<CacheStore, Writes> WRITES = new ConcurrentHashMap<>();
    private static final Map<String, Failure> FAILURES = CacheBuilder.newBuilder()
            .maximumSize(10_000)
            .<String, Failure>build()
            .asMap();

    /** The message may quote values of the tables. */
    public record Failure(String message, Set<Table> tables, Instant at, int inARow) {
        /** A minute, doubling up to about an hour. */
        Instant retryAt() {
            return at.plus(Duration.ofMinutes(1L << Math.min(inARow - 1, 6)));
        }
    }

    private Background() {}

    /** Builds a cache that has no version, unless that has failed lately. It returns at once. */
    public static void request(SparkSession session, CacheStore store, Definition definition) {
        if (isDue(definition)) {
            WORKER.submit(
                    List.of("first", definition.id()),
                    () -> attempt(session, definition, () -> {
                        if (isDue(definition)
                                && store.find(definition.name())
                                        .filter(cache -> cache.version() == null)
                                        .isPresent()) {
                            Refresher.refresh(session, store, definition, Scope.CHANGED);
                        }
                    }));
        }
    }

    /** Of the cache's last refresh in the background of this JVM, unless any refresh has worked since. */
    public static Optional<Failure> lastError(Definition definition) {
        return Optional.ofNullable(FAILURES.get(definition.id()));
    }

    /** How much work waits or runs in this JVM. */
    public static int pending() {
        return WORKER.pending();
    }

    /** Returns when the refreshes for all writes that have ended are done. */
    public static void awaitIdle(SparkSession session) {
        try {
            session.sparkContext()
                    .listenerBus()
                    .waitUntilEmpty(Duration.ofMinutes(1).toMillis());
            WORKER.awaitIdle();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    static void written(SparkSession session, CacheStore store, Writes writes) {
        WRITES.merge(store, writes, Writes::with);
        WORKER.submit(store, () -> {
            Writes all = WRITES.remove(store);
            try {
                if (all != null) {
                    store.list().stream()
                            .filter(cache -> isDue(session, cache, all))
                            .forEach(cache -> submit(session, store, cache.definition(), true));
                }
            } catch (RuntimeException e) {
                LOG.warn("No cache is refreshed after a write: {}", e.getMessage());
            }
        });
    }

    /** A write during a first build finds no cache of its table, and of two drivers the slower publishes last. */
    static void followUp(SparkSession session, CacheStore store, Cache built) {
        if (isDue(session, built, Writes.anything())) {
            submit(session, store, built.definition(), false);
        }
    }

    static void forgetFailure(Definition definition) {
        FAILURES.remove(definition.id());
    }

    /** A follow-up has none of its own, or a steady writer outside Spark would keep the driver building. */
    private static void submit(SparkSession session, CacheStore store, Definition definition, boolean followed) {
        WORKER.submit(
                definition.id(),
                () -> attempt(session, definition, () -> {
                    Cache built = Refresher.alone(session, store, definition, Scope.CHANGED)
                            .cache();
                    if (followed) {
                        followUp(session, store, built);
                    }
                }));
    }

    private static boolean isDue(Definition definition) {
        Failure failure = FAILURES.get(definition.id());
        return failure == null || Instant.now().isAfter(failure.retryAt());
    }

    private static boolean isDue(SparkSession session, Cache cache, Writes writes) {
        Version version = cache.version();
        return cache.definition().refresh() == Definition.Refresh.COMMIT
                && version != null
                && version.sources().stream().anyMatch(writes::concern)
                && Freshness.changedSource(session, version).isPresent();
    }

    private static void attempt(SparkSession session, Definition definition, Runnable refresh) {
        if (session.sparkContext().isStopped()) {
            return;
        }
        session.sparkContext().setJobGroup("relational-cache", "Refresh of the cache " + definition.name(), false);
        Set<Table> tables = new HashSet<>();
        try {
            TablesRead.during(tables::addAll, () -> {
                refresh.run();
                return definition;
            });
        } catch (Exception | LinkageError | StackOverflowError e) {
            if (!(e instanceof CacheException refusal && refusal.kind() == CacheException.Kind.NOT_FOUND)) {
                LOG.warn("The cache {} was not refreshed", definition.name(), e);
                FAILURES.merge(
                        definition.id(),
                        new Failure(e.getMessage() == null ? e.toString() : e.getMessage(), tables, Instant.now(), 1),
                        (earlier, latest) -> new Failure(latest.message(), tables, latest.at(), earlier.inARow() + 1));
            }
        }
    }
}
