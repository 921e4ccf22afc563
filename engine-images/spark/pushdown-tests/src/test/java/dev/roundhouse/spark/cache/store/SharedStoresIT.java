package dev.roundhouse.spark.cache.store;

import static java.util.concurrent.CompletableFuture.runAsync;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.testing.storage.HdfsServer;
import dev.roundhouse.spark.testing.storage.Machine;
import dev.roundhouse.spark.testing.storage.S3Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** Drivers that share nothing but a real S3 server or HDFS. */
class SharedStoresIT {
    private static final Name NAME = new Name(List.of("lake", "sales"));
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Timing TIMING = new Timing(Duration.ofSeconds(1), MINUTE, MINUTE, MINUTE);

    private final Configuration conf = new Configuration();

    @Test
    void onS3() throws IOException {
        try (S3Server s3 = S3Server.start("shared")) {
            s3.hadoopProperties().forEach(conf::set);
            share(new Path("s3a://shared/the caches"));
        }
    }

    @Test
    void onHdfs() throws IOException {
        try (HdfsServer hdfs = HdfsServer.start(Machine.LOOPBACK, List.of())) {
            share(new Path(hdfs.uri() + "/the caches"));
        }
    }

    private void share(Path root) throws IOException {
        try (var fileSystem = root.getFileSystem(conf)) {
            List<Definition> created = new CopyOnWriteArrayList<>();
            Consumer<CacheStore> create = driver -> {
                Definition own = definition(UUID.randomUUID().toString(), "");
                try {
                    driver.create(own);
                    created.add(own);
                } catch (CacheException e) {
                    assertThat(e.kind()).as(e.getMessage()).isEqualTo(CacheException.Kind.ALREADY_EXISTS);
                }
            };
            race(root, 1, Stream.of(create, create, create));
            assertThat(created).hasSize(1);
            Definition sales = created.getFirst();

            List<Version> published = new CopyOnWriteArrayList<>();
            Consumer<CacheStore> alter = driver -> driver.alter(NAME, was -> definition(was.id(), was.comment() + "x"));
            race(root, 3, Stream.of(alter, alter, driver -> published.add(refresh(driver, sales))));
            CacheStore store = new CacheStore(root, conf, TIMING);
            Cache last = new Cache(definition(sales.id(), "xxxxxx"), published.getLast());
            assertThat(store.list()).containsExactly(last);

            Key key = new Key("key", new Table("t", "t"), List.of("id"), null);
            store.addKey(key);
            store.notes("usage").put(7);
            assertThat(new CacheStore(root, conf, TIMING).keys()).containsExactly(key);
            assertThat(new CacheStore(root, conf, TIMING).notes("usage").ofOtherDrivers(Integer.class))
                    .containsExactly(7);

            await().atMost(MINUTE).until(() -> {
                store.collect();
                return fileSystem.listStatus(store.dataFolder(sales)).length == 1;
            });
            assertThat(store.isIntact(last)).isTrue();

            store.drop(sales);
            await().atMost(MINUTE).until(() -> {
                store.collect();
                return fileSystem.listStatus(new Path(root, "caches")).length == 0;
            });
            assertThat(fileSystem.listStatus(new Path(root, "data"))).isEmpty();
            assertThat(store.isIntact(last)).isFalse();
        }
    }

    private void race(Path root, int rounds, Stream<Consumer<CacheStore>> drivers) {
        CompletableFuture.allOf(drivers.map(work -> runAsync(
                                () -> {
                                    CacheStore driver = new CacheStore(root, conf, TIMING);
                                    for (int round = 0; round < rounds; round++) {
                                        work.accept(driver);
                                    }
                                },
                                Background.THREADS))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    private Version refresh(CacheStore driver, Definition definition) {
        String id = UUID.randomUUID().toString();
        DataFile rows = new DataFile(id + "/grouping=0/" + id + "_00000.parquet", 0, 0, 0, List.of(), Map.of());
        Path file = new Path(driver.dataFolder(definition), rows.path());
        try {
            file.getFileSystem(conf).create(file).close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Version version = new Version(id, "digest", List.of(), List.of(rows), List.of(), 0, 0);
        driver.publish(definition, version);
        return version;
    }

    private static Definition definition(String id, String comment) {
        Query query = new Query("SELECT * FROM t", "lake", List.of(), Map.of());
        return new Definition(id, NAME, query, Definition.Refresh.DEMAND, true, Layout.DEFAULT, comment, Map.of());
    }
}
