package dev.roundhouse.spark.cache.model;

import java.util.List;

/**
 * A cache's rows as of one state of its sources. It never changes.
 *
 * @param digest of what the query meant at the time. A view or table under it may since have been redefined
 * @param builtAt in milliseconds since 1970
 * @param fullBuildMillis how long the last build of all partitions took
 */
public record Version(
        String id,
        String digest,
        List<SourceState> sources,
        List<DataFile> files,
        List<KeyCheck> keys,
        long builtAt,
        long fullBuildMillis) {}
