package dev.roundhouse.spark.guard;

import dev.roundhouse.spark.cache.model.Settings;
import java.util.Optional;
import org.apache.spark.SparkConf;

/** Keeps SQL away from the relational cache's files. They hold rows of any table, and queries trust them. */
public final class CacheFolder {
    private final Optional<Folder> folder;

    CacheFolder(Settings settings) {
        folder = settings.location().flatMap(Folder::of);
    }

    /** There SQL would reach the files with no path, as those of a table with the right name. */
    public static boolean overlapsAWarehouse(String location, SparkConf conf) {
        return Folder.of(location)
                .filter(folder -> Folder.warehouses(conf).stream().anyMatch(folder::overlaps))
                .isPresent();
    }

    void check(String path) {
        if (mayBeReachedBy(path)) {
            throw new RefusedException(
                    RefusedException.Code.PERMISSION_DENIED,
                    "SQL may not use the path " + path + ": it may hold files of the relational cache.");
        }
    }

    boolean mayBeReachedBy(String path) {
        return folder.filter(guarded -> Folder.of(path)
                        .map(Folder::certain)
                        .filter(guarded::overlaps)
                        .isPresent())
                .isPresent();
    }
}
