package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.store.TestingStorage.RETENTION;
import static dev.roundhouse.spark.cache.store.TestingStorage.TIMING;
import static dev.roundhouse.spark.cache.store.TestingStorage.definition;
import static dev.roundhouse.spark.cache.store.TestingStorage.file;
import static dev.roundhouse.spark.cache.store.TestingStorage.publish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class InspectionsTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Timing EAGER = new Timing(RETENTION, TIMING.lease(), Duration.ZERO, TIMING.patience());

    private final TestingStorage storage;
    private final Definition sales = definition("sales");
    private final Cache cache;
    /** Not the file that a query looks for. */
    private final Path second;

    InspectionsTest(@TempDir Path folder) {
        storage = new TestingStorage(folder);
        CacheStore builder = storage.driver();
        builder.create(sales);
        Version first = publish(builder, sales);
        cache = new Cache(sales, publish(builder, sales, first));
        second = file(builder, sales, first);
    }

    @Test
    void aCacheInUseIsPassedOverWhileAnyFileIsMissing() throws IOException {
        CacheStore store = storage.driver(EAGER, (_, _) -> {});
        assertThat(store.isIntact(cache)).isTrue();

        Files.delete(second);
        await().atMost(MINUTE).until(() -> !store.isIntact(cache));

        Files.writeString(second, "rows");
        await().atMost(MINUTE).until(() -> store.isIntact(cache));
    }

    @Test
    void anIdleCacheWithAFileCutShortIsFoundBeforeItsFirstQuery() throws IOException {
        CacheStore store = storage.driver();
        store.list();
        Files.writeString(second, "row");

        store.inspect();

        assertThat(store.isIntact(cache)).isFalse();
        assertThat(store.isIntact(new Cache(sales, publish(store, sales)))).isTrue();
    }

    @Test
    void queriesNeitherWaitForAListingNorRepeatIt() {
        AtomicInteger listings = new AtomicInteger();
        CompletableFuture<Boolean> answers = new CompletableFuture<>();
        CacheStore store = storage.driver((operation, path) -> {
            if (operation.equals("list") && path.getName().equals(sales.id())) {
                listings.incrementAndGet();
                answers.join();
            }
        });
        try {
            for (int query = 0; query < 20; query++) {
                assertThat(store.isIntact(cache)).isTrue();
            }
            await().atMost(MINUTE).until(listings::get, count -> count > 0);
        } finally {
            answers.complete(true);
        }
        await().atMost(MINUTE).during(Duration.ofMillis(500)).until(() -> store.isIntact(cache));
        assertThat(listings).hasValue(1);
    }
}
