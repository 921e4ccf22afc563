package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.CacheException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import org.apache.spark.sql.catalyst.types.PhysicalDataType;
import org.apache.spark.sql.catalyst.types.PhysicalIntegerType$;
import org.apache.spark.sql.catalyst.types.PhysicalLongType$;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Catalyst's values as text, for partitions and bounds. Each value has one text, which no setting affects. */
public final class PartitionValues {
    private static final String BYTES = "\\x";

    private PartitionValues() {}

    public static @Nullable String encode(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        if (value instanceof UTF8String string) {
            String text = string.toString();
            return string.isValid() && !text.startsWith(BYTES)
                    ? text
                    : BYTES + HexFormat.of().formatHex(string.getBytes());
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        if (value instanceof Decimal decimal) {
            return decimal.toJavaBigDecimal().stripTrailingZeros().toPlainString();
        }
        if (type instanceof DateType) {
            return LocalDate.ofEpochDay((Integer) value).toString();
        }
        if (type instanceof TimestampType) {
            return DateTimeUtils.microsToInstant((Long) value).toString();
        }
        if (type instanceof TimestampNTZType) {
            return DateTimeUtils.microsToLocalDateTime((Long) value).toString();
        }
        return value.toString();
    }

    public static @Nullable Object decode(@Nullable String text, DataType type) {
        if (text == null) {
            return null;
        }
        if (type instanceof StringType) {
            return text.startsWith(BYTES)
                    ? UTF8String.fromBytes(HexFormat.of().parseHex(text, BYTES.length(), text.length()))
                    : UTF8String.fromString(text);
        }
        if (type instanceof BinaryType) {
            return HexFormat.of().parseHex(text);
        }
        if (type instanceof DecimalType decimal) {
            return Decimal.apply(new BigDecimal(text), decimal.precision(), decimal.scale());
        }
        if (type instanceof DateType) {
            return Math.toIntExact(LocalDate.parse(text).toEpochDay());
        }
        if (type instanceof TimestampType) {
            return DateTimeUtils.instantToMicros(Instant.parse(text));
        }
        if (type instanceof TimestampNTZType) {
            return DateTimeUtils.localDateTimeToMicros(LocalDateTime.parse(text));
        }
        return primitive(text, type);
    }

    private static Object primitive(String text, DataType type) {
        PhysicalDataType physical = PhysicalDataType.apply(type);
        if (physical instanceof PhysicalIntegerType$) {
            return Integer.valueOf(text);
        }
        if (physical instanceof PhysicalLongType$) {
            return Long.valueOf(text);
        }
        if (type instanceof ShortType) {
            return Short.valueOf(text);
        }
        if (type instanceof ByteType) {
            return Byte.valueOf(text);
        }
        if (type instanceof DoubleType) {
            return Double.valueOf(text);
        }
        if (type instanceof FloatType) {
            return Float.valueOf(text);
        }
        if (type instanceof BooleanType) {
            return Boolean.valueOf(text);
        }
        throw new CacheException(CacheException.Kind.NOT_SUPPORTED, "A value of " + type.sql() + " has no text.");
    }
}
