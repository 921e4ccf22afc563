package dev.roundhouse.spark.cache.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Version;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** A real folder with a clock of its own, and drivers whose every call to it can be watched, held up or failed. */
final class TestingStorage {
    static final Duration RETENTION = Duration.ofHours(24);
    static final Timing TIMING =
            new Timing(RETENTION, Duration.ofMinutes(1), Duration.ofMinutes(5), Duration.ofMinutes(1));

    interface Hook {
        void before(String operation, Path path) throws IOException;
    }

    private final java.nio.file.Path folder;
    private final AtomicLong skew = new AtomicLong();

    TestingStorage(java.nio.file.Path folder) {
        this.folder = folder;
    }

    CacheStore driver() {
        return driver((_, _) -> {});
    }

    CacheStore driver(Hook hook) {
        return driver(TIMING, hook);
    }

    CacheStore driver(Timing timing, Hook hook) {
        return new CacheStore(new Path(folder.toUri()), new Wiring(hook, skew), timing);
    }

    /** Moves the storage's clock, and no driver's. */
    void pass(Duration time) {
        skew.addAndGet(time.toMillis());
    }

    List<java.nio.file.Path> files(String child) throws IOException {
        if (!Files.exists(folder.resolve(child))) {
            return List.of();
        }
        try (var files = Files.walk(folder.resolve(child))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    java.nio.file.Path lastEntry(Definition definition) throws IOException {
        return files("caches").stream()
                .filter(file -> file.toString().contains(Slot.subject(definition.name())))
                .toList()
                .getLast();
    }

    static Definition definition(String... name) {
        return new Definition(
                UUID.randomUUID().toString(),
                new Name(List.of(name)),
                new Query("SELECT * FROM t", "lake", List.of("sales"), Map.of()),
                Definition.Refresh.DEMAND,
                true,
                Layout.DEFAULT,
                null,
                Map.of());
    }

    static Definition commented(Definition before, String comment) {
        return new Definition(
                before.id(),
                before.name(),
                before.query(),
                before.refresh(),
                before.rewrite(),
                before.layout(),
                comment,
                before.properties());
    }

    /** Writes one new file, and reuses those of the others. */
    static Version build(CacheStore store, Definition definition, Version... reused) {
        String id = UUID.randomUUID().toString();
        List<DataFile> files = new ArrayList<>();
        files.add(new DataFile(id + "/grouping=0/" + id + "_00000.parquet", 4, 1, 0, List.of(), Map.of()));
        Arrays.stream(reused).forEach(version -> files.addAll(version.files()));
        Version version = new Version(id, "digest", List.of(), files, List.of(), 0, 0);
        try {
            Files.createDirectories(file(store, definition, version).getParent());
            Files.writeString(file(store, definition, version), "rows", UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return version;
    }

    static Version publish(CacheStore store, Definition definition, Version... reused) {
        Version version = build(store, definition, reused);
        store.publish(definition, version);
        return version;
    }

    /** The one that its build wrote. */
    static java.nio.file.Path file(CacheStore store, Definition definition, Version version) {
        return java.nio.file.Path.of(store.dataFolder(definition).toUri())
                .resolve(version.files().getFirst().path());
    }

    private static final class Wiring extends Configuration {
        private final Hook hook;
        private final AtomicLong skew;

        Wiring(Hook hook, AtomicLong skew) {
            super(false);
            this.hook = hook;
            this.skew = skew;
            setClass("fs.file.impl", Watched.class, FileSystem.class);
            setBoolean("fs.file.impl.disable.cache", true);
        }
    }

    private static final class Watched extends RawLocalFileSystem {
        private Wiring before(String operation, Path path) throws IOException {
            Wiring wiring = (Wiring) getConf();
            wiring.hook.before(operation, path);
            return wiring;
        }

        private void stamp(Path path, Wiring wiring) {
            File file = pathToFile(path);
            file.setLastModified(System.currentTimeMillis() + wiring.skew.get());
        }

        @Override
        public FSDataOutputStream create(Path path) throws IOException {
            Wiring wiring = before("create", path);
            FSDataOutputStream out = super.create(path);
            stamp(path, wiring);
            return out;
        }

        @Override
        public boolean rename(Path from, Path to) throws IOException {
            stamp(from, (Wiring) getConf());
            before("rename", to);
            return super.rename(from, to);
        }

        @Override
        public FSDataInputStream open(Path path) throws IOException {
            before("open", path);
            return super.open(path);
        }

        @Override
        public FileStatus[] listStatus(Path path) throws IOException {
            before("list", path);
            return super.listStatus(path);
        }

        @Override
        public boolean exists(Path path) throws IOException {
            before("exists", path);
            return super.exists(path);
        }

        @Override
        public boolean delete(Path path, boolean recursive) throws IOException {
            before("delete", path);
            return super.delete(path, recursive);
        }

        // Hadoop would start a process for each.
        @Override
        public void setPermission(Path path, FsPermission permission) {}
    }
}
