package dev.roundhouse.spark.offload;

import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** Catalyst's values as text that is equal only if they are, to the last bit and in a map's order. */
public final class Rendering {
    private Rendering() {}

    public static List<String> rows(List<InternalRow> rows, StructType schema) {
        return rows.stream().map(row -> row(row, schema)).toList();
    }

    public static String row(InternalRow row, StructType schema) {
        return joined(schema.size(), index -> value(row, index, schema.fields()[index].dataType()));
    }

    public static String value(SpecializedGetters holder, int index, DataType type) {
        if (holder.isNullAt(index)) {
            return "null";
        }
        Object value = holder.get(index, type);
        return switch (type) {
            case StructType struct -> row((InternalRow) value, struct);
            case ArrayType array -> elements((ArrayData) value, array.elementType());
            case MapType map ->
                elements(((MapData) value).keyArray(), map.keyType()) + " -> "
                        + elements(((MapData) value).valueArray(), map.valueType());
            case StringType _ -> "'" + value.toString().replace("'", "''") + "'";
            case BinaryType _ -> "X" + HexFormat.of().formatHex((byte[]) value);
            case DecimalType decimal ->
                ((Decimal) value).toJavaBigDecimal().setScale(decimal.scale()).toPlainString();
            case DateType _ -> DateTimeUtils.daysToLocalDate((Integer) value).toString();
            case TimestampType _, TimestampNTZType _ ->
                DateTimeUtils.microsToInstant((Long) value).toString();
            default -> value.toString();
        };
    }

    private static String elements(ArrayData array, DataType type) {
        return joined(array.numElements(), index -> value(array, index, type));
    }

    private static String joined(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", ", "[", "]"));
    }
}
