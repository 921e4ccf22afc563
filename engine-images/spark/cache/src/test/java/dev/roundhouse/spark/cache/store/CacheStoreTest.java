package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.ALREADY_EXISTS;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.CONFLICT;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_SUPPORTED;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.UNAVAILABLE;
import static dev.roundhouse.spark.cache.store.Refusals.assertRefused;
import static dev.roundhouse.spark.cache.store.TestingStorage.RETENTION;
import static dev.roundhouse.spark.cache.store.TestingStorage.build;
import static dev.roundhouse.spark.cache.store.TestingStorage.commented;
import static dev.roundhouse.spark.cache.store.TestingStorage.definition;
import static dev.roundhouse.spark.cache.store.TestingStorage.file;
import static dev.roundhouse.spark.cache.store.TestingStorage.publish;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CacheStoreTest {
    private final Path folder;
    private final TestingStorage storage;
    private final CacheStore store;
    private final Definition sales = definition("lake", "sales");

    CacheStoreTest(@TempDir Path folder) {
        this.folder = folder;
        storage = new TestingStorage(folder);
        store = storage.driver();
    }

    @Test
    void cachesOutliveTheirDriver() {
        store.create(sales);
        assertThat(storage.driver().list()).containsExactly(new Cache(sales, null));

        Version version = publish(store, sales);
        store.alter(sales.name(), before -> commented(before, "daily"));
        assertThat(storage.driver().find(definition("LAKE", "Sales").name()))
                .contains(new Cache(commented(sales, "daily"), version));

        store.drop(sales);
        assertThat(storage.driver().list()).isEmpty();
    }

    @Test
    void readingWritesNothing() {
        assertThat(store.list()).isEmpty();
        assertThat(store.keys()).isEmpty();
        store.collect();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aNameIsTakenOrAbsent() {
        assertRefused(() -> store.drop(sales), NOT_FOUND, "no cache lake.sales");
        assertRefused(() -> store.alter(sales.name(), before -> before), NOT_FOUND, "no cache lake.sales");
        store.create(sales);
        assertRefused(() -> storage.driver().create(definition("lake", "SALES")), ALREADY_EXISTS, "lake.sales");
    }

    @Test
    void namesAreAnyText() throws IOException {
        List<Definition> definitions = List.of(
                definition("../../up"),
                definition("a.b"),
                definition("a", "b"),
                definition("s3a://x/*?[%s]{1}\n\0\"`'\\"),
                definition("\ud800"),
                definition("\ud801"),
                definition("😀".repeat(Limits.NAME_CHARACTERS)));
        definitions.forEach(store::create);
        definitions.forEach(definition -> publish(store, definition));

        assertThat(storage.driver().list())
                .extracting(Cache::definition)
                .containsExactlyInAnyOrderElementsOf(definitions);
        assertThat(storage.files(""))
                .allMatch(file -> folder.relativize(file).toString().matches("[a-z0-9_=./-]+"));
    }

    @Test
    void limitsAreEnforced() {
        assertRefused(() -> store.create(definition("x".repeat(1001))), INVALID, "1 to 1000 characters, not 1001");
        assertRefused(() -> store.create(commented(sales, "x".repeat(1 << 20))), INVALID, "1 MiB");

        var journal = new Journal<>(
                new Location(new org.apache.hadoop.fs.Path(folder.toUri()), store.hadoopConf()), "caches", Slot.class);
        for (int i = 1; i < Limits.CACHES; i++) {
            Definition other = definition("c" + i);
            journal.write(Slot.subject(other.name()), null, new Slot(new Cache(other, null), Map.of()), 1);
        }
        store.create(sales);
        assertRefused(() -> store.create(definition("more")), INVALID, "at most 1000 caches");
        store.drop(sales);
        store.create(definition("more"));
    }

    @Test
    void aBuildRevivesNeitherADroppedCacheNorEntersItsSuccessor() {
        store.create(sales);
        Version late = build(store, sales);
        storage.driver().drop(sales);
        assertRefused(() -> store.publish(sales, late), NOT_FOUND, "dropped while it was being built");
        assertThat(store.list()).isEmpty();

        Definition successor = definition("lake", "sales");
        storage.driver().create(successor);
        assertRefused(() -> store.publish(sales, late), NOT_FOUND, "dropped while it was being built");
        assertRefused(() -> store.drop(sales), CONFLICT, "was replaced");
        assertThat(store.list()).containsExactly(new Cache(successor, null));
    }

    @Test
    void aVersionWithAMissingFileIsNeitherIntactNorReused() throws IOException {
        store.create(sales);
        Version first = publish(store, sales);
        assertThat(store.isIntact(new Cache(sales, first))).isTrue();

        Files.delete(file(store, sales, first));

        assertThat(store.isIntact(new Cache(sales, first))).isFalse();
        assertRefused(() -> publish(store, sales, first), CONFLICT, "REFRESH CACHE lake.sales FULL");
    }

    @Test
    void aNameKeepsTwoEntries() throws IOException {
        store.create(sales);
        for (int i = 0; i < 10; i++) {
            publish(i % 2 == 0 ? store : storage.driver(), sales);
        }
        assertThat(storage.files("caches")).hasSize(2);
        assertThat(storage.files("leases")).isEmpty();
        assertThat(storage.files("pending")).isEmpty();
    }

    static Stream<Arguments> spoilings() {
        return Stream.of(
                spoiling(entry -> entry.replace("FROM t", "FROM u"), UNAVAILABLE, "is damaged"),
                spoiling(entry -> entry.substring(0, entry.length() / 2), UNAVAILABLE, "is damaged"),
                spoiling(entry -> entry.substring(5), UNAVAILABLE, "is damaged"),
                spoiling(_ -> "", UNAVAILABLE, "is damaged"),
                spoiling(_ -> "{\"format\":2}\nanything", NOT_SUPPORTED, "has format 2"));
    }

    private static Arguments spoiling(UnaryOperator<String> change, CacheException.Kind kind, String reason) {
        return Arguments.of(change, kind, reason);
    }

    @ParameterizedTest
    @MethodSource("spoilings")
    void anUnreadableEntryIsReportedAndLeftAlone(UnaryOperator<String> spoil, CacheException.Kind kind, String reason)
            throws IOException {
        Definition other = definition("other");
        store.create(other);
        store.create(sales);
        Version first = publish(store, sales);
        publish(store, sales);
        Path entry = storage.lastEntry(sales);
        Files.writeString(entry, spoil.apply(Files.readString(entry)));
        List<Path> before = storage.files("");
        CacheStore later = storage.driver();

        assertThat(later.list()).containsExactly(new Cache(other, null));
        assertThat(later.problems()).singleElement().asString().contains(entry.toString(), reason);
        assertRefused(() -> later.find(sales.name()), kind, "lake.sales", entry.toString(), reason);
        assertRefused(() -> later.create(sales), kind, reason);
        assertRefused(() -> later.drop(sales), kind, reason);
        assertRefused(() -> later.publish(sales, first), kind, reason);
        for (int pass = 0; pass < 3; pass++) {
            later.collect();
            storage.pass(RETENTION.multipliedBy(2));
        }
        assertThat(storage.files("")).isEqualTo(before);

        Files.delete(entry);
        assertThat(later.find(sales.name())).contains(new Cache(sales, first));
    }

    @Test
    void aLocationThatCannotBeUsedIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "");
        assertRefused(() -> new TestingStorage(file).driver().create(sales), UNAVAILABLE, file.toString());

        var unknown = new CacheStore(
                new org.apache.hadoop.fs.Path("nothing:///x"), new Configuration(false), TestingStorage.TIMING);
        assertRefused(unknown::list, UNAVAILABLE, "nothing:/x", "No FileSystem for scheme");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "299s", "-1h", "soon", "", "99999999999999d"})
    void aRetentionOutOfRangeIsRefused(String retention) {
        assertRefused(
                () -> Timing.of(new SparkConf(false).set(Settings.RETENTION, retention)), INVALID, Settings.RETENTION);
    }

    @Test
    void theRetentionIsADayUnlessSet() {
        assertThat(Timing.of(new SparkConf(false)).retention()).isEqualTo(Duration.ofDays(1));
        assertThat(Timing.of(new SparkConf(false).set(Settings.RETENTION, "5min"))
                        .retention())
                .hasMinutes(5);
    }
}
