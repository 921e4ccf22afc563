package dev.roundhouse.spark.endpoint.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Meters;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Version;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CacheMetricsTest {
    private final List<Cache> caches = new ArrayList<>();
    private final CacheMetrics metrics = new CacheMetrics(() -> caches, InstantSource.fixed(Instant.ofEpochSecond(70)));
    private final Definition definition = new Definition(
            UUID.randomUUID().toString(),
            new Name(List.of("lake", "sales", "totals")),
            new Query("SELECT 1", "lake", List.of("sales"), Map.of()),
            Definition.Refresh.DEMAND,
            true,
            Layout.DEFAULT,
            null,
            Map.of());
    private final Meters meters = Meters.of(definition);

    @Test
    void aCachesSeriesComeAndGoWithIt() {
        caches.add(new Cache(definition, null));
        assertThat(scrape())
                .hasSize(6)
                .allSatisfy((name, value) -> assertThat(value).isZero());

        caches.set(0, builtAt(10_000));
        meters.hits.addAndGet(3);
        meters.savedMillis.addAndGet(2500);
        meters.staleMisses.addAndGet(4);
        meters.refreshEnded(true);
        assertThat(scrape())
                .isEqualTo(Map.of(
                        "hits_total", 3.0,
                        "saved_seconds_total", 2.5,
                        "stale_total", 4.0,
                        "refreshes_total success", 1.0,
                        "refreshes_total error", 0.0,
                        "refresh_failing", 0.0,
                        "bytes", 600.0,
                        "age_seconds", 60.0));

        caches.clear();
        assertThat(scrape()).isEmpty();
    }

    @Test
    void aRefreshIsFailingUntilOneSucceedsHereOrElsewhere() {
        caches.add(builtAt(10_000));
        meters.refreshEnded(false);
        assertThat(scrape()).containsEntry("refresh_failing", 1.0).containsEntry("refreshes_total error", 1.0);
        meters.refreshEnded(true);
        assertThat(scrape()).containsEntry("refresh_failing", 0.0);

        meters.refreshEnded(false);
        caches.set(0, builtAt(meters.lastFailure.get() + 1));
        assertThat(scrape()).containsEntry("refresh_failing", 0.0);
    }

    private Cache builtAt(long millis) {
        DataFile file = new DataFile("file", 300, 1, 0, List.of(), Map.of());
        return new Cache(definition, new Version("v", "digest", List.of(), List.of(file, file), List.of(), millis, 1));
    }

    private Map<String, Double> scrape() {
        Map<String, Double> values = new TreeMap<>();
        metrics.collect().stream().flatMap(family -> family.samples.stream()).forEach(sample -> {
            String series = sample.name + " " + String.join(" ", sample.labelValues);
            values.put(series.replaceAll("^roundhouse_spark_cache_| lake.sales.totals", ""), sample.value);
        });
        return values;
    }
}
