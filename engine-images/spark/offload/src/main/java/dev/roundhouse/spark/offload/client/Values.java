package dev.roundhouse.spark.offload.client;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Reads Trino's JSON, in the form of {@link Wire}, as Catalyst's values. The parser is at a value's first token. */
final class Values {
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("u-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("u-MM-dd HH:mm:ss.SSSSSS 'UTC'", Locale.ROOT);

    private Values() {}

    static InternalRow row(JsonParser json, StructType type) throws IOException {
        StructField[] fields = type.fields();
        @Nullable Object[] values = new Object[fields.length];
        for (int index = 0; index < fields.length; index++) {
            json.nextToken();
            values[index] = value(json, fields[index].dataType());
        }
        json.nextToken();
        return new GenericInternalRow(values);
    }

    private static @Nullable Object value(JsonParser json, DataType type) throws IOException {
        if (json.currentToken() == JsonToken.VALUE_NULL) {
            return null;
        } else if (type instanceof StringType) {
            return UTF8String.fromString(json.getText());
        } else if (type instanceof LongType || type instanceof DayTimeIntervalType) {
            return json.getLongValue();
        } else if (type instanceof IntegerType || type instanceof YearMonthIntervalType) {
            return json.getIntValue();
        } else if (type instanceof DecimalType decimal) {
            return Decimal.apply(new BigDecimal(json.getText()), decimal.precision(), decimal.scale());
        } else if (type instanceof DoubleType) {
            return Double.parseDouble(json.getText());
        } else if (type instanceof FloatType) {
            return Float.parseFloat(json.getText());
        } else if (type instanceof BooleanType) {
            return json.getBooleanValue();
        } else if (type instanceof ShortType) {
            return json.getShortValue();
        } else if (type instanceof ByteType) {
            return json.getByteValue();
        } else if (type instanceof BinaryType) {
            return json.getBinaryValue();
        } else if (type instanceof DateType) {
            return Math.toIntExact(LocalDate.parse(json.getText()).toEpochDay());
        } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            String text = json.getText();
            return DateTimeUtils.localDateTimeToMicros(LocalDateTime.parse(
                    text.startsWith("+") ? text.substring(1) : text, type instanceof TimestampType ? UTC : LOCAL));
        } else if (type instanceof ArrayType array) {
            List<@Nullable Object> elements = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                elements.add(value(json, array.elementType()));
            }
            return new GenericArrayData(elements.toArray());
        } else if (type instanceof MapType map) {
            return map(json, map);
        }
        return row(json, (StructType) type);
    }

    private static ArrayBasedMapData map(JsonParser json, MapType type) throws IOException {
        List<@Nullable Object> keys = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            json.nextToken();
            keys.add(value(json, type.keyType()));
            json.nextToken();
            values.add(value(json, type.valueType()));
            json.nextToken();
        }
        return new ArrayBasedMapData(new GenericArrayData(keys.toArray()), new GenericArrayData(values.toArray()));
    }
}
