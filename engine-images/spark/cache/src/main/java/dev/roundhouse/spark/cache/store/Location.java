package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.UNAVAILABLE;

import dev.roundhouse.spark.cache.model.CacheException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.util.functional.CallableRaisingIOE;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The storage location, through only those operations that mean the same on disks, HDFS and object stores. */
final class Location {
    static final String PENDING = "pending";
    static final String RANDOM = "[0-9a-f]{32}";

    private static final Logger LOG = LoggerFactory.getLogger(Location.class);

    private final Path root;
    private final Configuration conf;
    private volatile @Nullable FileSystem connected;
    private volatile @Nullable Path qualified;

    Location(Path root, Configuration conf) {
        this.root = root;
        this.conf = conf;
    }

    static String random() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    Configuration conf() {
        return conf;
    }

    /** Does no I/O once it has worked. */
    Path path(String child) {
        Path top = qualified;
        if (top == null) {
            top = call(() -> fileSystem().makeQualified(root));
            qualified = top;
        }
        return new Path(top, child);
    }

    List<FileStatus> list(Path folder) {
        return call(() -> {
            try {
                return List.of(fileSystem().listStatus(folder));
            } catch (FileNotFoundException e) {
                return List.of();
            }
        });
    }

    List<FileStatus> filesBelow(Path folder) {
        return call(() -> {
            // On a local disk, listFiles starts a process for each file to learn its owner.
            if (!(fileSystem() instanceof RawLocalFileSystem)) {
                try {
                    return List.copyOf(RemoteIterators.toList(fileSystem().listFiles(folder, true)));
                } catch (FileNotFoundException e) {
                    // The folder is absent, or one in it went meanwhile. The walk tells which.
                }
            }
            List<FileStatus> files = new ArrayList<>();
            for (FileStatus child : list(folder)) {
                files.addAll(child.isDirectory() ? filesBelow(child.getPath()) : List.of(child));
            }
            return files;
        });
    }

    boolean exists(Path path) {
        return call(() -> fileSystem().exists(path));
    }

    byte[] read(Path file, int limit) throws IOException {
        try (var in = fileSystem().open(file)) {
            return in.readNBytes(limit);
        }
    }

    void touch(Path file) {
        call(() -> {
            fileSystem().create(file).close();
            return file;
        });
    }

    /** The file appears whole or not at all. An object store's rename is a copy and a delete, which is enough. */
    void write(Path file, byte[] content) {
        call(() -> {
            Path pending = new Path(path(PENDING), random() + ".pending");
            try (FSDataOutputStream out = fileSystem().create(pending)) {
                out.write(content);
                if (out.hasCapability(StreamCapabilities.HSYNC)) {
                    out.hsync();
                }
            }
            fileSystem().mkdirs(file.getParent());
            if (!fileSystem().rename(pending, file)) {
                throw new IOException("could not rename " + pending + " to " + file);
            }
            return file;
        });
    }

    /** Never recursive, so that a folder takes nothing with it. */
    void delete(Path path) {
        call(() -> fileSystem().delete(path, false));
    }

    /** For what does no harm if it stays. */
    void discard(Path path) {
        // Hadoop's clients refuse a thread that was interrupted, and a lease left behind would hold up others.
        boolean interrupted = Thread.interrupted();
        try {
            delete(path);
        } catch (CacheException e) {
            LOG.debug("{} was not deleted", path, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private FileSystem fileSystem() throws IOException {
        FileSystem fileSystem = connected;
        if (fileSystem == null) {
            fileSystem = root.getFileSystem(conf);
            // Entries check themselves, and a file and its .crc can't be renamed as one.
            fileSystem = fileSystem instanceof LocalFileSystem local ? local.getRaw() : fileSystem;
            connected = fileSystem;
        }
        return fileSystem;
    }

    private <T> T call(CallableRaisingIOE<T> operation) {
        try {
            return operation.apply();
        } catch (CacheException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Hadoop shares file systems, and another user may have closed this one.
            connected = null;
            var failure =
                    new CacheException(UNAVAILABLE, "Can't use the cache location " + root + ": " + e.getMessage());
            failure.initCause(e);
            throw failure;
        }
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
