package dev.roundhouse.spark.cache.model;

import java.util.List;
import java.util.Map;

/**
 * How a cache's rows are stored. Columns have the names that the cache's query gives them.
 *
 * @param buckets 0 without {@code clusteredBy}
 */
public record Layout(
        Format format,
        Map<String, String> options,
        List<String> partitionedBy,
        List<String> clusteredBy,
        int buckets,
        List<String> zOrderBy) {
    public static final Layout DEFAULT = new Layout(Format.PARQUET, Map.of(), List.of(), List.of(), 0, List.of());

    public enum Format {
        PARQUET,
        ORC,
        JSON
    }
}
