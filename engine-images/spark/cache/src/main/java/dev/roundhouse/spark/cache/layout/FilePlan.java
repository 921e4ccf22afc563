package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.CacheException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row a position: its slice's number, then its place on that slice's curve. A file is a range of positions.
 * Ranges end where the highest possible bit changes, so that on a Z-order curve a file is a box with tight bounds.
 */
final class FilePlan implements Serializable {
    private final Slicing slicing;
    private final Map<UnsafeRow, Integer> numbers = new HashMap<>();
    private final List<Slice> slices = new ArrayList<>();
    private final List<Range> ranges = new ArrayList<>();
    private final long[] starts;

    FilePlan(Slicing slicing, FileSizes sizes, Census census, Map<UnsafeRow, List<UnsafeRow>> samples) {
        this.slicing = slicing;
        long allRows = census.rows();
        List<DataType> types =
                slicing.order().stream().map(BoundReference::dataType).toList();
        census.rowsBySlice().forEach((key, rows) -> {
            long start = (long) slices.size() << Curve.BITS;
            List<UnsafeRow> sample = samples.get(key);
            Slice slice = new Slice(
                    key,
                    sizes.maxRows(rows, allRows),
                    sample == null ? null : Curve.of(types, sample, slicing.zOrder()));
            numbers.put(key, slices.size());
            slices.add(slice);
            if (sample == null || slice.curve() == null) {
                ranges.add(new Range(start, rows));
            } else {
                long[] positions = sample.stream()
                        .mapToLong(slice.curve().places())
                        .map(place -> start | place)
                        .sorted()
                        .toArray();
                cut(positions, start, (double) rows / positions.length, slice.maxRows());
            }
        });
        this.starts = ranges.stream().mapToLong(Range::start).toArray();
    }

    private void cut(long[] positions, long start, double weight, long maxRows) {
        int middle = 0;
        long first = positions[0];
        long last = positions[positions.length - 1];
        double rows = positions.length * weight;
        if (rows <= maxRows || first == last) {
            add(new Range(start, rows), maxRows);
            return;
        }
        long upperStart = last & -Long.highestOneBit(first ^ last);
        while (positions[middle] < upperStart) {
            middle++;
        }
        cut(Arrays.copyOfRange(positions, 0, middle), start, weight, maxRows);
        cut(Arrays.copyOfRange(positions, middle, positions.length), upperStart, weight, maxRows);
    }

    /** A sliver joins its neighbour in the slice. */
    private void add(Range range, long maxRows) {
        Range last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
        if (last != null
                && last.start() >> Curve.BITS == range.start() >> Curve.BITS
                && last.rows() + range.rows() <= maxRows
                && Math.min(last.rows(), range.rows()) < maxRows / 8.0) {
            ranges.set(ranges.size() - 1, new Range(last.start(), last.rows() + range.rows()));
        } else {
            ranges.add(range);
        }
    }

    /** For one thread. */
    ToLongFunction<InternalRow> positions() {
        UnsafeProjection toSlice = slicing.toSlice();
        UnsafeProjection toRanked = slicing.toRanked();
        Map<Integer, ToLongFunction<InternalRow>> places = new HashMap<>();
        return row -> {
            Integer number = numbers.get(toSlice.apply(row));
            if (number == null) {
                throw rowsChanged();
            }
            Curve curve = slices.get(number).curve();
            long place = curve == null
                    ? 0
                    : places.computeIfAbsent(number, key -> curve.places()).applyAsLong(toRanked.apply(row));
            return ((long) number << Curve.BITS) | place;
        };
    }

    Slice slice(long position) {
        return slices.get((int) (position >> Curve.BITS));
    }

    int range(long position) {
        int found = Arrays.binarySearch(starts, position);
        return found >= 0 ? found : -found - 2;
    }

    /** The task for each range, so that tasks have whole ranges and about this many rows. */
    int[] tasks(long rowsPerTask) {
        int[] tasks = new int[ranges.size()];
        double rows = 0;
        for (int i = 1; i < tasks.length; i++) {
            rows += ranges.get(i - 1).rows();
            boolean full = rows >= rowsPerTask;
            tasks[i] = tasks[i - 1] + (full ? 1 : 0);
            rows = full ? 0 : rows;
        }
        return tasks;
    }

    static CacheException rowsChanged() {
        return new CacheException(
                CacheException.Kind.CONFLICT, "The query gave other rows when Spark ran a part of it again.");
    }

    /** @param curve absent if the rows' order does not matter */
    record Slice(UnsafeRow key, long maxRows, @Nullable Curve curve) implements Serializable {}

    private record Range(long start, double rows) implements Serializable {}
}
