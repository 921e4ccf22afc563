package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.CacheException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * The slices of the rows to write.
 *
 * @param scattered whether some slice is in more than one of Spark's partitions
 */
record Census(Map<UnsafeRow, Long> rowsBySlice, boolean scattered) {
    static final int MAX_SLICES = 20_000;
    private static final int SAMPLE_ROWS = 100_000;
    private static final int MIN_SAMPLE_ROWS = 20;

    static Census of(JavaRDD<InternalRow> rows, Slicing slicing) {
        Map<UnsafeRow, Long> counts = new HashMap<>();
        long pieces = 0;
        for (Map<UnsafeRow, long[]> part : Tasks.run(rows, partition -> count(partition, slicing))) {
            part.forEach((slice, count) -> counts.merge(slice, count[0], Long::sum));
            pieces += part.size();
            checkSlices(counts.size());
        }
        return new Census(counts, pieces > counts.size());
    }

    long rows() {
        return rowsBySlice.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Random rows' ranked columns, of the slices that have more rows than {@code grain}. */
    Map<UnsafeRow, List<UnsafeRow>> sample(JavaRDD<InternalRow> rows, Slicing slicing, long grain) {
        double share = (double) SAMPLE_ROWS / rows();
        Map<UnsafeRow, Double> shares = new HashMap<>();
        rowsBySlice.forEach((slice, count) -> {
            if (count > grain) {
                shares.put(slice, Math.max(share, (double) MIN_SAMPLE_ROWS / count));
            }
        });
        Map<UnsafeRow, List<UnsafeRow>> samples = new HashMap<>();
        if (!shares.isEmpty() && !slicing.order().isEmpty()) {
            for (Map<UnsafeRow, List<UnsafeRow>> part :
                    Tasks.run(rows, partition -> draw(partition, slicing, shares))) {
                part.forEach((slice, drawn) ->
                        samples.computeIfAbsent(slice, key -> new ArrayList<>()).addAll(drawn));
            }
        }
        return samples;
    }

    private static Map<UnsafeRow, long[]> count(Iterator<InternalRow> rows, Slicing slicing) {
        UnsafeProjection toSlice = slicing.toSlice();
        Map<UnsafeRow, long[]> counts = new HashMap<>();
        while (rows.hasNext()) {
            UnsafeRow slice = toSlice.apply(rows.next());
            long[] count = counts.get(slice);
            if (count == null) {
                count = new long[1];
                counts.put(slice.copy(), count);
                checkSlices(counts.size());
            }
            count[0]++;
        }
        return counts;
    }

    private static Map<UnsafeRow, List<UnsafeRow>> draw(
            Iterator<InternalRow> rows, Slicing slicing, Map<UnsafeRow, Double> shares) {
        UnsafeProjection toSlice = slicing.toSlice();
        UnsafeProjection toRanked = slicing.toRanked();
        SplittableRandom random = new SplittableRandom(TaskContext.getPartitionId());
        Map<UnsafeRow, List<UnsafeRow>> drawn = new HashMap<>();
        while (rows.hasNext()) {
            InternalRow row = rows.next();
            UnsafeRow slice = toSlice.apply(row);
            if (random.nextDouble() < shares.getOrDefault(slice, 0.0)) {
                drawn.computeIfAbsent(slice.copy(), key -> new ArrayList<>())
                        .add(toRanked.apply(row).copy());
            }
        }
        return drawn;
    }

    private static void checkSlices(int slices) {
        if (slices > MAX_SLICES) {
            throw new CacheException(
                    CacheException.Kind.INVALID,
                    "The cache has over " + MAX_SLICES
                            + " combinations of grouping, partition and bucket. Partition it by columns with fewer values, and use ZORDER BY for the others.");
        }
    }
}
