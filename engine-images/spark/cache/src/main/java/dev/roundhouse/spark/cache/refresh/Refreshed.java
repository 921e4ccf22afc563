package dev.roundhouse.spark.cache.refresh;

import java.util.List;

/**
 * What a refresh did. Each grouping of a cube has partitions of its own.
 *
 * @param rows that the cache now has
 * @param recomputed partitions that were written or removed
 * @param kept partitions whose files stay
 */
public record Refreshed(long rows, int recomputed, int kept, List<String> notes) {}
