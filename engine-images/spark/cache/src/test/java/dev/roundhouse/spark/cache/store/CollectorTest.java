package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.CONFLICT;
import static dev.roundhouse.spark.cache.store.Refusals.assertRefused;
import static dev.roundhouse.spark.cache.store.TestingStorage.RETENTION;
import static dev.roundhouse.spark.cache.store.TestingStorage.TIMING;
import static dev.roundhouse.spark.cache.store.TestingStorage.build;
import static dev.roundhouse.spark.cache.store.TestingStorage.definition;
import static dev.roundhouse.spark.cache.store.TestingStorage.file;
import static dev.roundhouse.spark.cache.store.TestingStorage.publish;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollectorTest {
    private static final Duration MOST = RETENTION.minusHours(1);

    private final Path folder;
    private final TestingStorage storage;
    private final CacheStore store;
    private final Definition sales = definition("sales");

    CollectorTest(@TempDir Path folder) {
        this.folder = folder;
        storage = new TestingStorage(folder);
        store = storage.driver();
        store.create(sales);
    }

    private void collectAfter(Duration time) {
        storage.pass(time);
        storage.driver().collect();
    }

    private Path fileOf(Version version) {
        return file(store, sales, version);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1000, 0, 1000})
    void aSupersededFileStaysForTheRetentionWhateverItsAgeAndTheDriversClock(int daysOfSkew) {
        storage.pass(Duration.ofDays(daysOfSkew));
        Version first = publish(store, sales);
        collectAfter(RETENTION.multipliedBy(10));
        Version second = publish(store, sales);

        collectAfter(Duration.ZERO);
        collectAfter(MOST);
        assertThat(fileOf(first)).exists();

        collectAfter(Duration.ofHours(2));
        assertThat(fileOf(first).getParent().getParent()).doesNotExist();
        assertThat(fileOf(second)).exists();
    }

    @Test
    void aSlowRefreshThatReusesAFileRestartsItsCount() {
        Version first = publish(store, sales);
        Version slow = build(store, sales, first);
        publish(storage.driver(), sales);
        collectAfter(Duration.ZERO);
        collectAfter(MOST);

        store.publish(sales, slow);
        publish(store, sales);
        collectAfter(Duration.ZERO);
        collectAfter(MOST);

        assertThat(fileOf(first)).exists();
        assertThat(fileOf(slow)).exists();
    }

    @Test
    void aChecksumStaysAndGoesWithItsFile() throws IOException {
        Path file = fileOf(publish(store, sales));
        Path checksum = Files.createFile(file.resolveSibling("." + file.getFileName() + ".crc"));
        collectAfter(Duration.ZERO);
        collectAfter(RETENTION.plusHours(1));
        assertThat(checksum).exists();

        publish(store, sales);
        collectAfter(Duration.ZERO);
        collectAfter(RETENTION.plusHours(1));
        assertThat(checksum).doesNotExist();
    }

    @Test
    void aBuildInProgressKeepsItsFiles() {
        Version version = build(store, sales);
        collectAfter(Duration.ZERO);
        collectAfter(MOST);
        store.publish(sales, version);
        collectAfter(RETENTION.multipliedBy(2));
        assertThat(fileOf(version)).exists();
    }

    @Test
    void aBuildIsNotPublishedWhileItsFilesAreBeingDeleted() {
        Version slow = build(store, sales);
        collectAfter(Duration.ZERO);
        storage.pass(RETENTION.plusHours(1));

        storage.driver((operation, path) -> {
                    if (operation.equals("delete") && path.getName().endsWith(".parquet")) {
                        storage.pass(RETENTION.negated());
                        assertRefused(() -> store.publish(sales, slow), CONFLICT, Settings.RETENTION);
                    }
                })
                .collect();

        assertThat(fileOf(slow)).doesNotExist();
    }

    @Test
    void aDriverWithAShorterRetentionHonoursTheCountsThatOthersBegan() {
        Version orphan = build(store, sales);
        collectAfter(Duration.ZERO);
        storage.pass(MOST);
        storage.driver(
                        new Timing(Duration.ofMinutes(5), TIMING.lease(), TIMING.trust(), TIMING.patience()),
                        (_, _) -> {})
                .collect();
        assertThat(fileOf(orphan)).exists();
    }

    @Test
    void aDroppedCacheGoesAfterTheRetentionAndSparesItsSuccessor() {
        Version dropped = publish(store, sales);
        store.drop(sales);
        Definition successor = definition("sales");
        store.create(successor);
        Version current = publish(store, successor);

        collectAfter(Duration.ZERO);
        collectAfter(MOST);
        assertThat(fileOf(dropped)).exists();

        collectAfter(MOST);
        assertThat(Path.of(store.dataFolder(sales).toUri())).doesNotExist();
        assertThat(file(store, successor, current)).exists();
    }

    @Test
    void nothingIsLeftOfDroppedCachesAndCrashedBuilds() throws IOException {
        publish(store, sales);
        store.drop(sales);
        build(store, definition("never created"));

        for (int pass = 0; pass < 4; pass++) {
            collectAfter(RETENTION.plusHours(1));
        }

        assertThat(storage.files("")).isEmpty();
        assertThat(folder.resolve("data")).isEmptyDirectory();
    }

    @Test
    void filesOfOthersStay() throws IOException {
        Path own = fileOf(publish(store, sales));
        List<Path> foreign = List.of(
                folder.resolve("orders/part-0.parquet"),
                folder.resolve("data/orders/part-0.parquet"),
                folder.resolve("data/0123456789abcdef0123456789abcdef/a").resolve(own.getFileName()),
                folder.resolve("caches/readme.json"),
                folder.resolve("leases/office.lease"),
                folder.resolve("pending/invoice"),
                folder.resolve("notes/usage/mine.json"),
                own.resolveSibling("readme: 100%.txt"),
                Path.of(store.dataFolder(sales).toUri()).resolve("orders/part-0.parquet"));
        for (Path file : foreign) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, "theirs");
        }
        store.drop(sales);

        for (int pass = 0; pass < 4; pass++) {
            collectAfter(RETENTION.plusHours(1));
        }

        assertThat(storage.files("")).containsExactlyInAnyOrderElementsOf(foreign);
    }
}
