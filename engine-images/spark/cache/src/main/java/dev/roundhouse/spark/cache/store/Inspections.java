package dev.roundhouse.spark.cache.store;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Version;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Remembers which versions had all their files when last listed, since a listing is too slow for a query. */
final class Inspections {
    private static final Logger LOG = LoggerFactory.getLogger(Inspections.class);
    /** So that a huge cache is listed for a small share of the time. */
    private static final int PAUSE_IN_LISTINGS = 20;

    private static final class Finding {
        final AtomicBoolean underWay = new AtomicBoolean();
        volatile boolean whole = true;
        volatile long due = System.nanoTime();
    }

    private final DataFolders data;
    private final Duration pause;
    private final LoadingCache<List<String>, Finding> findings =
            CacheBuilder.newBuilder().maximumSize(10L * Limits.CACHES).build(CacheLoader.from(Finding::new));

    Inspections(DataFolders data, Duration pause) {
        this.data = data;
        this.pause = pause;
    }

    /** Never waits. If the answer is old, a listing starts for later callers. */
    boolean wasWhole(Definition definition, Version version) {
        Finding finding = finding(definition, version);
        if (System.nanoTime() - finding.due >= 0 && finding.underWay.compareAndSet(false, true)) {
            Background.THREADS.execute(() -> {
                try {
                    review(definition, version);
                } finally {
                    finding.underWay.set(false);
                }
            });
        }
        return finding.whole;
    }

    /** If the listing fails, the last finding stands. */
    void review(Definition definition, Version version) {
        try {
            isWhole(definition, version);
        } catch (CacheException e) {
            LOG.debug("The files of the cache {} were not listed", definition.name(), e);
        }
    }

    /** Whether each file is there now, and has not been cut short. */
    boolean isWhole(Definition definition, Version version) {
        Finding finding = finding(definition, version);
        long began = System.nanoTime();
        try {
            Map<String, Long> sizes = data.sizes(definition);
            boolean whole =
                    version.files().stream().allMatch(file -> sizes.getOrDefault(file.path(), -1L) >= file.bytes());
            if (finding.whole && !whole) {
                LOG.warn("Files of the cache {} are missing or cut short. Refresh it.", definition.name());
            }
            finding.whole = whole;
            return whole;
        } finally {
            long now = System.nanoTime();
            finding.due = now + Math.max(pause.toNanos(), (now - began) * PAUSE_IN_LISTINGS);
        }
    }

    private Finding finding(Definition definition, Version version) {
        return findings.getUnchecked(List.of(definition.id(), version.id()));
    }
}
