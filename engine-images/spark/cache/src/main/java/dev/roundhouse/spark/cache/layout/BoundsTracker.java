package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.DataFile.Bounds;
import dev.roundhouse.spark.cache.plan.Expressions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Function2;

/** The bounds of one column of the file that is being written. */
final class BoundsTracker {
    private static final int MAX_BYTES = 64;

    private final int ordinal;
    private final DataType type;
    private final Function2<SpecializedGetters, Object, Object> getter;
    private final Comparator<Object> order;
    private @Nullable Object min;
    private @Nullable Object max;
    private long nulls;

    BoundsTracker(int ordinal, DataType type) {
        this.ordinal = ordinal;
        this.type = type;
        this.getter = InternalRow.getAccessor(type, true);
        this.order = Types.order(type);
    }

    void add(InternalRow row) {
        Object value = getter.apply(row, ordinal);
        if (value == null) {
            nulls++;
        } else if (min == null) {
            min = InternalRow.copyValue(value);
            max = min;
        } else if (order.compare(value, max) > 0) {
            max = InternalRow.copyValue(value);
        } else if (order.compare(value, min) < 0) {
            min = InternalRow.copyValue(value);
        }
    }

    /** Empty if long values have no short bounds. */
    Optional<Bounds> bounds() {
        Object low = min;
        Object high = max;
        if (Expressions.isCollated(type) && (isLong(low) || isLong(high))) {
            return Optional.empty();
        }
        if (isLong(low)) {
            low = like(low, Arrays.copyOf(bytes(low), MAX_BYTES));
        }
        if (isLong(high)) {
            int length = MAX_BYTES;
            while (length > 0 && bytes(high)[length - 1] == (byte) 0xFF) {
                length--;
            }
            if (length == 0) {
                return Optional.empty();
            }
            byte[] above = Arrays.copyOf(bytes(high), length);
            above[length - 1]++;
            high = like(high, above);
        }
        return Optional.of(new Bounds(PartitionValues.encode(low, type), PartitionValues.encode(high, type), nulls));
    }

    private static boolean isLong(@Nullable Object value) {
        return bytes(value).length > MAX_BYTES;
    }

    private static byte[] bytes(@Nullable Object value) {
        if (value instanceof UTF8String string) {
            return string.getBytes();
        }
        return value instanceof byte[] bytes ? bytes : new byte[0];
    }

    private static Object like(@Nullable Object value, byte[] bytes) {
        return value instanceof UTF8String ? UTF8String.fromBytes(bytes) : bytes;
    }
}
