package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.ALREADY_EXISTS;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.CONFLICT;
import static dev.roundhouse.spark.cache.store.Refusals.assertRefused;
import static dev.roundhouse.spark.cache.store.TestingStorage.RETENTION;
import static dev.roundhouse.spark.cache.store.TestingStorage.build;
import static dev.roundhouse.spark.cache.store.TestingStorage.commented;
import static dev.roundhouse.spark.cache.store.TestingStorage.definition;
import static dev.roundhouse.spark.cache.store.TestingStorage.file;
import static dev.roundhouse.spark.cache.store.TestingStorage.publish;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.model.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each driver is a store of its own, so they share nothing but the folder. */
class RacesTest {
    private static final Duration PAST_THE_LEASE = Duration.ofMinutes(2);

    private final TestingStorage storage;
    private final CacheStore store;
    private final Definition sales = commented(definition("sales"), "");

    RacesTest(@TempDir Path folder) {
        storage = new TestingStorage(folder);
        store = storage.driver();
    }

    private void race(int drivers, ObjIntConsumer<CacheStore> work) {
        Phaser start = new Phaser(drivers);
        CompletableFuture.allOf(IntStream.range(0, drivers)
                        .mapToObj(number -> CompletableFuture.runAsync(
                                () -> {
                                    CacheStore driver = storage.driver();
                                    start.arriveAndAwaitAdvance();
                                    work.accept(driver, number);
                                },
                                Background.THREADS))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    @Test
    void oneCreateOfANameWins() {
        for (int round = 0; round < 10; round++) {
            String name = "c" + round;
            List<Definition> created = new CopyOnWriteArrayList<>();
            race(4, (driver, _) -> {
                Definition own = definition(name);
                try {
                    driver.create(own);
                    created.add(own);
                } catch (CacheException e) {
                    assertThat(e.kind()).isEqualTo(ALREADY_EXISTS);
                }
            });
            assertThat(created)
                    .containsExactly(
                            store.find(definition(name).name()).orElseThrow().definition());
        }
    }

    @Test
    void altersRefreshesAndCollectionLoseNothing() {
        store.create(sales);
        var last = new AtomicReference<>(publish(store, sales));
        race(5, (driver, number) -> {
            for (int round = 0; round < 15; round++) {
                switch (number) {
                    case 0, 1 -> driver.alter(sales.name(), before -> commented(before, before.comment() + "x"));
                    case 2 -> last.set(publish(driver, sales, last.get()));
                    case 3 -> driver.collect();
                    default -> assertThat(storage.driver().list()).hasSize(1);
                }
            }
        });
        assertThat(store.list()).containsExactly(new Cache(commented(sales, "x".repeat(30)), last.get()));
    }

    @Test
    void keysDeclaredAtOnceAreAllKept() {
        race(4, (driver, number) -> driver.addKey(new Key("key", new Table("t" + number, "t"), List.of("id"), null)));
        assertThat(store.keys()).hasSize(4);
    }

    @Test
    void aDriverPausedPastItsLeaseDoesNotUndoADrop() {
        store.create(sales);
        Version version = build(store, sales);
        AtomicBoolean once = new AtomicBoolean(true);
        CacheStore paused = storage.driver((operation, _) -> {
            if (operation.equals("rename") && once.getAndSet(false)) {
                storage.pass(PAST_THE_LEASE);
                store.drop(sales);
            }
        });

        paused.publish(sales, version);

        assertThat(once).isFalse();
        assertThat(paused.list()).isEmpty();
        assertThat(store.list()).isEmpty();
    }

    @Test
    void aDriverPausedPastItsLeaseDoesNotPublishWhatWasCollected() {
        store.create(sales);
        Version first = publish(store, sales);
        Version slow = build(store, sales);
        store.collect();
        storage.pass(RETENTION.minusMinutes(1));
        CacheStore paused = storage.driver((operation, _) -> {
            if (operation.equals("rename")) {
                storage.pass(PAST_THE_LEASE);
                store.collect();
            }
        });

        paused.publish(sales, slow);

        assertThat(file(store, sales, slow)).doesNotExist();
        assertThat(store.list()).containsExactly(new Cache(sales, first));
    }

    @Test
    void aChangeThatOutlastsItsLeaseIsNotCalledDone() {
        Duration lease = Duration.ofMillis(200);
        CacheStore slow = storage.driver(new Timing(RETENTION, lease, lease, lease), (operation, _) -> {
            if (operation.equals("rename")) {
                Uninterruptibles.sleepUninterruptibly(lease);
            }
        });
        assertRefused(() -> slow.create(sales), CONFLICT, "See whether it took effect");
    }

    @Test
    void aCrashAtAnyCallLeavesOneVersionOrTheOtherWhole() throws IOException {
        store.create(sales);
        int kept = 0;
        int replaced = 0;
        for (int calls = 0; ; calls++) {
            Version old = publish(store, sales);
            Version next = build(store, sales);
            storage.pass(RETENTION);
            AtomicInteger left = new AtomicInteger(calls);
            CacheStore crashing = storage.driver((_, _) -> {
                if (left.decrementAndGet() < 0) {
                    throw new IOException("crashed");
                }
            });
            try {
                crashing.publish(sales, next);
            } catch (CacheException e) {
                assertThat(e).hasMessageContaining("crashed");
            }
            storage.pass(PAST_THE_LEASE);

            CacheStore successor = storage.driver();
            successor.collect();
            Version found = successor.find(sales.name()).orElseThrow().version();
            assertThat(found).isIn(old, next);
            assertThat(file(store, sales, found)).exists();
            kept += found.equals(old) ? 1 : 0;
            replaced += found.equals(next) ? 1 : 0;
            if (left.get() >= 0) {
                break;
            }
        }
        assertThat(kept).isGreaterThan(5);
        assertThat(replaced).isGreaterThan(1);

        storage.pass(RETENTION.multipliedBy(2));
        store.collect();
        assertThat(storage.files("data")).hasSize(1);
        assertThat(storage.files("pending")).isEmpty();
        assertThat(storage.files("leases")).isEmpty();
    }
}
