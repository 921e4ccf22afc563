package dev.roundhouse.spark.cache.model;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One file of a cache. All its rows are of one grouping, partition and bucket.
 *
 * @param path relative to the cache's data folder
 * @param partition a value for each column of PARTITIONED BY
 * @param bounds by stored column. One of a type without an order has none
 */
public record DataFile(
        String path, long bytes, long rows, int grouping, List<@Nullable String> partition, Map<String, Bounds> bounds)
        implements Serializable {
    /** No value is below {@code min} or above {@code max}. Both are absent if all values are NULL. */
    public record Bounds(@Nullable String min, @Nullable String max, long nulls) implements Serializable {}
}
