package dev.roundhouse.trino.plugin.catalogs;

import static java.util.stream.Collectors.toSet;

import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaTableName;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * Holds users' new queries while a catalog is replaced, and remembers what Trino doesn't show of those that have
 * passed. A held query blocks its dispatcher thread, and its client sees it as queued.
 */
public final class QueryDoor {
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(30);
    /** Far longer than Trino takes from this door to its list of queries. */
    private static final Duration TIME_TO_LIST = Duration.ofMinutes(1);

    /** Fair, so that all who were held get through between two replacements. */
    private final ReadWriteLock lock = new ReentrantReadWriteLock(true);

    /** A thread has listed one query before it takes up the next, so only its latest can be missing from the list. */
    private final Map<Thread, Arrival> arrivals = new ConcurrentHashMap<>();

    private final Map<String, Instant> listingReaders = new ConcurrentHashMap<>();
    private final InstantSource clock;
    private volatile @Nullable Instant shutSince;

    public QueryDoor(InstantSource clock) {
        this.clock = clock;
    }

    public void pass(String queryId) {
        try {
            if (!lock.readLock().tryLock(LONGEST_HOLD.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new TrinoException(
                        StandardErrorCode.CATALOG_UNAVAILABLE,
                        "A catalog is being replaced, and has not started in %d s".formatted(LONGEST_HOLD.toSeconds()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TrinoException(StandardErrorCode.SERVER_SHUTTING_DOWN, "Trino is shutting down", e);
        }
        try {
            arrivals.put(Thread.currentThread(), new Arrival(queryId, clock.instant()));
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Tables of metadata look catalogs up while they are read, long after the analysis. */
    public void noteTable(String queryId, CatalogSchemaTableName table) {
        String schema = table.getSchemaTableName().getSchemaName();
        if (schema.equals("information_schema")
                || (table.getCatalogName().equals("system") && !schema.equals("runtime"))) {
            listingReaders.putIfAbsent(queryId, clock.instant());
        }
    }

    void shut() {
        lock.writeLock().lock();
        shutSince = clock.instant();
    }

    void reopen() {
        shutSince = null;
        lock.writeLock().unlock();
    }

    /** Whether it has been shut for so long that it turns queries away. */
    boolean isJammed() {
        Instant since = shutSince;
        return since != null && since.plus(LONGEST_HOLD).isBefore(clock.instant());
    }

    /** Queries that have passed, and that Trino may not list yet. */
    Set<String> arrivals() {
        Instant longAgo = clock.instant().minus(TIME_TO_LIST);
        arrivals.values().removeIf(arrival -> arrival.at().isBefore(longAgo));
        return arrivals.values().stream().map(Arrival::queryId).collect(toSet());
    }

    void markListed(Set<String> queryIds) {
        arrivals.values().removeIf(arrival -> queryIds.contains(arrival.queryId()));
    }

    boolean readsListings(String queryId) {
        return listingReaders.containsKey(queryId);
    }

    int remembered() {
        return arrivals.size() + listingReaders.size();
    }

    void forgetEnded(Set<String> live) {
        Instant longAgo = clock.instant().minus(TIME_TO_LIST);
        listingReaders
                .entrySet()
                .removeIf(reader -> reader.getValue().isBefore(longAgo) && !live.contains(reader.getKey()));
    }

    private record Arrival(String queryId, Instant at) {}
}
