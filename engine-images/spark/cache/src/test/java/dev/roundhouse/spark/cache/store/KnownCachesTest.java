package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.store.TestingStorage.RETENTION;
import static dev.roundhouse.spark.cache.store.TestingStorage.TIMING;
import static dev.roundhouse.spark.cache.store.TestingStorage.build;
import static dev.roundhouse.spark.cache.store.TestingStorage.definition;
import static dev.roundhouse.spark.cache.store.TestingStorage.publish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Definition;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class KnownCachesTest {
    private static final Timing IMPATIENT =
            new Timing(RETENTION, TIMING.lease(), TIMING.trust(), Duration.ofMillis(50));

    private final TestingStorage storage;
    private final Definition sales = definition("sales");
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    KnownCachesTest(@TempDir Path folder) {
        storage = new TestingStorage(folder);
        storage.driver().create(sales);
    }

    @AfterEach
    void end() {
        ended.complete(true);
    }

    private CacheStore polling(CacheStore store) {
        store.start(() -> !ended.isDone());
        return store;
    }

    @Test
    void ownChangesAreKnownAtOnceAndThoseOfOthersSoon() {
        CacheStore store = polling(storage.driver());
        assertThat(store.known()).containsExactly(new Cache(sales, null));

        var version = publish(store, sales);
        assertThat(store.known()).containsExactly(new Cache(sales, version));

        storage.driver().drop(sales);
        await().atMost(Duration.ofMinutes(1)).until(store::known, List::isEmpty);
    }

    @Test
    void aHundredUnchangedCachesCostOneListingAndQueriesNothing() {
        List<String> calls = new ArrayList<>();
        CacheStore store = storage.driver((operation, _) -> calls.add(operation));
        for (int i = 1; i < 100; i++) {
            store.create(definition("c" + i));
        }
        List<Cache> known = store.known();
        calls.clear();

        assertThat(store.list()).hasSize(100).isSameAs(known);
        assertThat(store.known()).isSameAs(known);
        assertThat(calls).containsExactly("list");
    }

    @Test
    void whatHasNotChangedStaysTheSameObject() {
        CacheStore store = storage.driver();
        List<Cache> before = store.list();
        build(store, sales);
        storage.driver().collect();
        assertThat(store.list()).isSameAs(before);

        storage.driver().create(definition("zones"));
        assertThat(store.list()).hasSize(2).first().isSameAs(before.getFirst());
    }

    @Test
    void aLocationThatHangsLeavesQueriesWithoutCachesUntilItAnswers() {
        CompletableFuture<Boolean> answers = ended.copy();
        CacheStore store = polling(storage.driver(IMPATIENT, (_, _) -> answers.join()));
        assertThat(store.known()).isEmpty();

        answers.complete(true);
        await().atMost(Duration.ofMinutes(1)).until(store::known, known -> known.size() == 1);
    }

    @Test
    void aCheckThatHangsIsANoAndIsNotRepeated() {
        AtomicInteger checks = new AtomicInteger();
        CacheStore store = storage.driver(IMPATIENT, (operation, path) -> {
            if (operation.equals("exists") && path.getName().endsWith(".parquet")) {
                checks.incrementAndGet();
                ended.join();
            }
        });
        Cache cache = new Cache(sales, publish(store, sales));

        for (int query = 0; query < 20; query++) {
            assertThat(store.isIntact(cache)).isFalse();
        }
        await().until(checks::get, count -> count > 0);
        assertThat(checks).hasValue(1);

        end();
        await().atMost(Duration.ofMinutes(1)).until(() -> store.isIntact(cache));
    }

    @Test
    void anOldReadingIsNotTrusted() {
        AtomicBoolean down = new AtomicBoolean();
        Timing timing = new Timing(RETENTION, TIMING.lease(), Duration.ofSeconds(1), TIMING.patience());
        CacheStore store = polling(storage.driver(timing, (_, _) -> {
            if (down.get()) {
                throw new IOException("down");
            }
        }));
        await().atMost(Duration.ofMinutes(1)).until(store::known, known -> known.size() == 1);

        down.set(true);
        await().atMost(Duration.ofMinutes(1)).during(Duration.ofSeconds(2)).until(store::known, List::isEmpty);

        down.set(false);
        await().atMost(Duration.ofMinutes(1)).until(store::known, known -> known.size() == 1);
    }
}
