package dev.roundhouse.spark.offload.translate;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Catalyst's values as Trino's. */
public final class Literals {
    /** Trino's instants end at about 70,000 years from now. */
    private static final int MAX_YEAR = 69_000;

    private Literals() {}

    public static Sql of(@Nullable Object value, DataType dataType) {
        Type type = Types.of(dataType);
        if (value == null) {
            return Build.nothing(type);
        } else if (value instanceof UTF8String text) {
            return Build.text(text(text));
        } else if (value instanceof Decimal number) {
            return new Sql.Literal(type, number.toJavaBigDecimal());
        } else if (value instanceof byte[] bytes) {
            return new Sql.Literal(type, HexFormat.of().formatHex(bytes));
        } else if (type.equals(Type.DATE)) {
            return new Sql.Literal(type, LocalDate.ofEpochDay((Integer) value));
        } else if (type.equals(Type.TIMESTAMP) || type.equals(Type.INSTANT)) {
            LocalDateTime time = DateTimeUtils.microsToLocalDateTime((Long) value);
            if (Math.abs(time.getYear()) > MAX_YEAR) {
                throw Untranslatable.function("A literal", "a year beyond " + MAX_YEAR);
            }
            return new Sql.Literal(type, time);
        } else if (dataType instanceof ArrayType array) {
            return elements((ArrayData) value, array.elementType());
        } else if (dataType instanceof MapType map) {
            MapData data = (MapData) value;
            Sql keys = elements(data.keyArray(), map.keyType());
            Sql values = elements(data.valueArray(), map.valueType());
            // Trino's map refuses a key that has a null inside.
            return call("map_from_entries", type, call("zip", Type.UNSTATED, keys, values));
        } else if (dataType instanceof StructType struct) {
            return Build.row(IntStream.range(0, struct.size())
                    .mapToObj(index -> field((InternalRow) value, index, struct.fields()[index].dataType()))
                    .toList());
        }
        return new Sql.Literal(type, value);
    }

    public static Sql field(InternalRow row, int index, DataType type) {
        return of(row.isNullAt(index) ? null : row.get(index, type), type);
    }

    public static String text(UTF8String text) {
        if (!text.isValid()) {
            throw Untranslatable.function("A literal", "bytes that are not UTF-8");
        }
        return text.toString();
    }

    private static Sql elements(ArrayData data, DataType type) {
        return array(
                Types.of(type),
                IntStream.range(0, data.numElements())
                        .mapToObj(index -> of(data.isNullAt(index) ? null : data.get(index, type), type))
                        .toList());
    }
}
