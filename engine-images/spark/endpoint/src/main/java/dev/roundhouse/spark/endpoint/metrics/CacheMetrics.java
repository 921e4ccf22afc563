package dev.roundhouse.spark.endpoint.metrics;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Meters;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.store.CacheStore;
import io.prometheus.client.Collector;
import io.prometheus.client.CounterMetricFamily;
import io.prometheus.client.GaugeMetricFamily;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.classic.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Read at each scrape, so a cache's series come and go with it. */
public final class CacheMetrics extends Collector {
    private static final Logger LOG = LoggerFactory.getLogger(CacheMetrics.class);
    private static final String PREFIX = "roundhouse_spark_cache_";
    private static final List<String> CACHE = List.of("cache");

    private final Supplier<List<Cache>> caches;
    private final InstantSource clock;

    CacheMetrics(Supplier<List<Cache>> caches, InstantSource clock) {
        this.caches = caches;
        this.clock = clock;
    }

    public static CacheMetrics of(SparkSession root, InstantSource clock) {
        try {
            Optional<CacheStore> store = CacheStore.of(root);
            return new CacheMetrics(() -> store.map(CacheStore::known).orElse(List.of()), clock);
        } catch (CacheException e) {
            LOG.warn("Caches are off: {}", e.getMessage());
            return new CacheMetrics(List::of, clock);
        }
    }

    @Override
    public List<MetricFamilySamples> collect() {
        var hits = new CounterMetricFamily(PREFIX + "hits_total", "Statements that read it and succeeded.", CACHE);
        var saved = new CounterMetricFamily(PREFIX + "saved_seconds_total", "The time they saved, by estimate.", CACHE);
        var stale = new CounterMetricFamily(PREFIX + "stale_total", "Statements that found it stale.", CACHE);
        var refreshes = new CounterMetricFamily(
                PREFIX + "refreshes_total", "Builds and refreshes that have ended.", List.of("cache", "result"));
        var failing = new GaugeMetricFamily(PREFIX + "refresh_failing", "1 if the last refresh failed.", CACHE);
        var bytes = new GaugeMetricFamily(PREFIX + "bytes", "The size of its present version.", CACHE);
        var age = new GaugeMetricFamily(PREFIX + "age_seconds", "The time since that was built.", CACHE);
        for (Cache cache : caches.get()) {
            String name = cache.definition().name().toString();
            List<String> labels = List.of(name);
            Meters meters = Meters.of(cache.definition());
            hits.addMetric(labels, meters.hits.doubleValue());
            saved.addMetric(labels, meters.savedMillis.doubleValue() / MILLISECONDS_PER_SECOND);
            stale.addMetric(labels, meters.staleMisses.doubleValue());
            refreshes.addMetric(List.of(name, "success"), meters.refreshes.doubleValue());
            refreshes.addMetric(List.of(name, "error"), meters.failedRefreshes.doubleValue());
            Version version = cache.version();
            // Another driver may have refreshed it since.
            failing.addMetric(labels, meters.lastFailure.get() > (version == null ? 0 : version.builtAt()) ? 1 : 0);
            if (version != null) {
                bytes.addMetric(
                        labels,
                        version.files().stream().mapToDouble(DataFile::bytes).sum());
                age.addMetric(labels, Math.max(0, clock.millis() - version.builtAt()) / MILLISECONDS_PER_SECOND);
            }
        }
        return List.of(hits, saved, stale, refreshes, failing, bytes, age);
    }
}
