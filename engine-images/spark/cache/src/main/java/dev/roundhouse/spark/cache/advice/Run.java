package dev.roundhouse.spark.cache.advice;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Version;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A statement that has succeeded.
 *
 * @param caches that it read
 * @param unserved those of its outlines that it computed from the sources
 */
record Run(List<Cache> caches, Set<Outline> outlines, Set<Outline> unserved, long millis, long at) {
    /** A build also writes, and reads rows and columns that a query would skip. */
    private static final int BUILD_TO_QUERY = 10;

    /** Spark does not tell which part of a statement took how long. */
    long millisOfEachOutline() {
        return millis / outlines.size();
    }

    long savedMillis(Function<Outline, @Nullable Tally> onSources) {
        long without = measured(onSources)
                .orElseGet(() -> caches.stream().mapToLong(Run::guess).sum());
        return Math.max(0, without - millis);
    }

    private Optional<Long> measured(Function<Outline, @Nullable Tally> onSources) {
        long sum = 0;
        for (Outline outline : outlines) {
            Tally runs = onSources.apply(outline);
            if (runs == null) {
                return Optional.empty();
            }
            sum += runs.leastMillis();
        }
        return unserved.containsAll(outlines) ? Optional.empty() : Optional.of(sum);
    }

    private static long guess(Cache cache) {
        Version version = cache.version();
        if (version == null) {
            return 0;
        }
        long groupings =
                version.files().stream().mapToInt(DataFile::grouping).distinct().count();
        return version.fullBuildMillis() / Math.max(1, groupings) / BUILD_TO_QUERY;
    }
}
