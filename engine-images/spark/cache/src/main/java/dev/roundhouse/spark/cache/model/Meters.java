package dev.roundhouse.spark.cache.model;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.concurrent.atomic.AtomicLong;

/** What has happened to one cache in this JVM, for a driver's metrics. */
public final class Meters {
    /** Those of dropped caches are no longer asked for, and so are the first to go. */
    private static final LoadingCache<String, Meters> BY_ID =
            CacheBuilder.newBuilder().maximumSize(10_000).build(CacheLoader.from(Meters::new));

    public final AtomicLong hits = new AtomicLong();
    public final AtomicLong savedMillis = new AtomicLong();
    /** Statements that it would have served, had its sources not changed. */
    public final AtomicLong staleMisses = new AtomicLong();

    public final AtomicLong refreshes = new AtomicLong();
    public final AtomicLong failedRefreshes = new AtomicLong();
    /** In milliseconds since 1970, or 0 if the last refresh did not fail. */
    public final AtomicLong lastFailure = new AtomicLong();

    private Meters() {}

    public static Meters of(Definition definition) {
        return BY_ID.getUnchecked(definition.id());
    }

    public void refreshEnded(boolean succeeded) {
        (succeeded ? refreshes : failedRefreshes).incrementAndGet();
        lastFailure.set(succeeded ? 0 : System.currentTimeMillis());
    }
}
