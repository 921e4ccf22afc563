package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import java.util.Map;

/** How many rows a file may have. Every driver holds every version's list of files, so huge caches get larger files. */
record FileSizes(long wantedRows, boolean partitioned) {
    static final String PROPERTY = "rowsPerFile";
    static final long DEFAULT_ROWS = 131_072;
    private static final int FULL_FILES = 1000;
    // A refresh sees only the partitions that it writes, so each has a bound of its own.
    private static final int FULL_FILES_IN_PARTITION = 32;

    static FileSizes of(Definition definition) {
        long rows = definition.properties().entrySet().stream()
                .filter(property -> property.getKey().equalsIgnoreCase(PROPERTY))
                .map(Map.Entry::getValue)
                .mapToLong(FileSizes::parse)
                .min()
                .orElse(DEFAULT_ROWS);
        return new FileSizes(rows, !definition.layout().partitionedBy().isEmpty());
    }

    long maxRows(long sliceRows, long allRows) {
        return Math.max(
                wantedRows, Math.max(allRows / FULL_FILES, partitioned ? sliceRows / FULL_FILES_IN_PARTITION : 0));
    }

    private static long parse(String text) {
        if (!text.matches("[1-9][0-9]{0,11}")) {
            throw new CacheException(
                    CacheException.Kind.INVALID,
                    PROPERTY + " must be a positive whole number of up to 12 digits, not '" + text + "'.");
        }
        return Long.parseLong(text);
    }
}
