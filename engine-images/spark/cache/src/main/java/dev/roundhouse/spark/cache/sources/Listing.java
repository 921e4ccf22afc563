package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.list;

import com.google.common.util.concurrent.UncheckedExecutionException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.util.ThreadUtils;

/** One look at a table's files, from the driver. Spark's own listing is cached, starts jobs, and drops etags. */
final class Listing {
    private static final ExecutorService THREADS = ThreadUtils.newDaemonCachedThreadPool("cache-listing", 32, 60);

    private final Configuration conf;
    private final Predicate<String> hidden;
    private final Map<Path, List<FileStatus>> listed = new HashMap<>();
    private final Map<Path, String> etags = new HashMap<>();

    /** @param hidden tells the names of files and folders that the table's reader passes over */
    Listing(Configuration conf, Predicate<String> hidden) {
        this.conf = conf;
        this.hidden = hidden;
    }

    Path qualified(Path path) {
        return fileSystem(path).makeQualified(path);
    }

    List<Path> expand(Path pattern) {
        return list(SparkHadoopUtil.get().globPathIfNecessary(fileSystem(pattern), qualified(pattern)));
    }

    /** Lists these roots together. On S3, all those below {@code base} cost one request for each 1000 files. */
    void load(Collection<Path> roots, Path base) {
        Map<Path, List<FileStatus>> found = new HashMap<>();
        roots.stream().filter(root -> !listed.containsKey(root)).forEach(root -> found.put(root, new ArrayList<>()));
        List<Path> tops = found.keySet().stream()
                .map(root -> isFlat(base) && isShown(root, base) ? base : root)
                .distinct()
                .toList();
        for (FileStatus file : walk(tops)) {
            if (file instanceof EtagSource tagged && tagged.getEtag() != null) {
                etags.put(file.getPath(), tagged.getEtag());
            }
            for (Path above = file.getPath(); above != null; above = above.getParent()) {
                List<FileStatus> files = found.get(above);
                if (files != null) {
                    files.add(file);
                }
                if (hidden.test(above.getName())) {
                    break;
                }
            }
        }
        listed.putAll(found);
    }

    /** At any depth. */
    List<FileStatus> below(Path root) {
        if (!listed.containsKey(root)) {
            load(List.of(root), root);
        }
        return Objects.requireNonNull(listed.get(root));
    }

    /** With the etag that this listing saw, since a scan reads what is at the path now. */
    String signature(FileStatus file) {
        return file.getLen() + " " + file.getModificationTime() + " " + etags.getOrDefault(file.getPath(), "") + " "
                + file.getPath();
    }

    private boolean isShown(Path path, Path base) {
        for (Path above = path; above != null; above = above.getParent()) {
            if (above.equals(base)) {
                return true;
            }
            if (hidden.test(above.getName())) {
                return false;
            }
        }
        return false;
    }

    private Collection<FileStatus> walk(List<Path> tops) {
        Map<Path, FileStatus> files = new HashMap<>();
        for (List<Path> level = tops; !level.isEmpty(); ) {
            List<Path> next = new ArrayList<>();
            for (FileStatus child : children(level)) {
                if (hidden.test(child.getPath().getName())) {
                    continue;
                }
                if (child.isDirectory()) {
                    next.add(child.getPath());
                } else {
                    files.put(child.getPath(), child);
                }
            }
            level = next;
        }
        return files.values();
    }

    private List<FileStatus> children(List<Path> folders) {
        if (folders.size() == 1) {
            return children(folders.get(0));
        }
        List<Future<List<FileStatus>>> calls = folders.stream()
                .map(folder -> THREADS.submit(() -> children(folder)))
                .toList();
        try {
            List<FileStatus> children = new ArrayList<>();
            for (Future<List<FileStatus>> call : calls) {
                children.addAll(call.get());
            }
            return children;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new InterruptedIOException("The listing was interrupted"));
        } catch (ExecutionException e) {
            throw new UncheckedExecutionException(e.getCause());
        } finally {
            calls.forEach(call -> call.cancel(false));
        }
    }

    private List<FileStatus> children(Path folder) {
        try {
            FileSystem files = fileSystem(folder);
            return isFlat(folder)
                    ? List.copyOf(RemoteIterators.toList(files.listFiles(folder, true)))
                    : List.of(files.listStatus(folder));
        } catch (FileNotFoundException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isFlat(Path path) {
        return "s3a".equals(path.toUri().getScheme());
    }

    private FileSystem fileSystem(Path path) {
        try {
            return path.getFileSystem(conf);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
