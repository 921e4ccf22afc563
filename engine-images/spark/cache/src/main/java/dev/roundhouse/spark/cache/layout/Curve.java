package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.Scala;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;

/** Numbers the rows of a slice in the order in which they are stored, by comparing them with a sample. */
sealed interface Curve extends Serializable {
    int BITS = 48;

    /** For one thread. It takes the ranked columns of a row, and gives a number of up to {@link #BITS} bits. */
    ToLongFunction<InternalRow> places();

    static Curve of(List<DataType> types, List<UnsafeRow> sample, boolean zOrder) {
        if (!zOrder) {
            List<UnsafeRow> sorted = sample.stream().sorted(Sorted.order(types)).toList();
            int steps = Math.min(sorted.size(), Sorted.MAX_STEPS);
            return new Sorted(
                    types,
                    IntStream.range(0, steps)
                            .mapToObj(step -> sorted.get((int) ((step + 1L) * sorted.size() / steps) - 1))
                            .toArray(InternalRow[]::new));
        }
        int bits = Math.min(ZOrder.MAX_BITS, BITS / types.size());
        return new ZOrder(
                IntStream.range(0, types.size())
                        .mapToObj(column -> Ranks.of(sample, column, types.get(column), bits))
                        .toList(),
                bits);
    }

    /** How many of the sorted items are below the value. */
    private static <T> int below(T[] sorted, T value, Comparator<? super T> order) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (order.compare(sorted[middle], value) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Sorted(List<DataType> types, InternalRow[] steps) implements Curve {
        // Every task is sent them.
        static final int MAX_STEPS = 8192;

        @Override
        public ToLongFunction<InternalRow> places() {
            Comparator<InternalRow> order = order(types);
            return row -> below(steps, row, order);
        }

        static Comparator<InternalRow> order(List<DataType> types) {
            return RowOrdering.createNaturalAscendingOrdering(Scala.seq(types));
        }
    }

    /** Interleaves the bits of ranks, not of values, so each bit halves the rows whatever the type and the skew. */
    record ZOrder(List<Ranks> columns, int bits) implements Curve {
        static final int MAX_BITS = 10;

        @Override
        public ToLongFunction<InternalRow> places() {
            int count = columns.size();
            List<Comparator<Object>> orders = columns.stream()
                    .map(column -> Comparator.nullsFirst(Types.order(column.type())))
                    .toList();
            return row -> {
                long place = 0;
                for (int i = 0; i < count; i++) {
                    Ranks column = columns.get(i);
                    int step = below(column.steps(), row.get(i, column.type()), orders.get(i));
                    place |= column.spreadRanks()[step] << (count - 1 - i);
                }
                return place;
            };
        }
    }

    /**
     * One column of a Z-order.
     *
     * @param steps the greatest value of each rank but the last
     * @param spreadRanks each rank, with room for the other columns' bits between its own
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Ranks(DataType type, Object[] steps, long[] spreadRanks) implements Serializable {
        static Ranks of(List<UnsafeRow> sample, int column, DataType type, int bits) {
            Comparator<Object> order = Comparator.nullsFirst(Types.order(type));
            Object[] values = sample.stream().map(row -> row.get(column, type)).toArray();
            Arrays.sort(values, order);
            List<Object> steps = new ArrayList<>();
            List<Long> ranks = new ArrayList<>();
            for (int from = 0, to = 1; to <= values.length; to++) {
                if (to < values.length && order.compare(values[from], values[to]) == 0) {
                    continue;
                }
                // A frequent value is ranked by the middle of its rows.
                long rank = spread(
                        (((long) from + to - 1) << (bits - 1)) / values.length,
                        sample.get(0).numFields());
                if (!ranks.isEmpty() && ranks.get(ranks.size() - 1) == rank) {
                    steps.set(steps.size() - 1, values[from]);
                } else {
                    steps.add(values[from]);
                    ranks.add(rank);
                }
                from = to;
            }
            steps.remove(steps.size() - 1);
            return new Ranks(
                    type,
                    steps.toArray(),
                    ranks.stream().mapToLong(Long::longValue).toArray());
        }

        private static long spread(long rank, int columns) {
            long spread = 0;
            for (int bit = 0; rank >> bit != 0; bit++) {
                spread |= ((rank >> bit) & 1) << (bit * columns);
            }
            return spread;
        }
    }
}
