package dev.roundhouse.spark.pushdown.agreement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundhouse.spark.testing.Dice;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Values in Spark's internal form, which alone can hold bytes that are no UTF-8.
 *
 * @param ancient whether dates and timestamps reach back to where the calendars differ
 */
record RandomValues(Dice dice, boolean ancient) {
    private static final List<String> WORDS =
            List.of("", " ", "a", "A", "ab", "abc", "b", "a b ", "%", "_", "\\", "a%b", "\n", "\0", "ab".repeat(40));
    private static final List<String> ODD_BYTES = List.of(
            "c3a9",
            "c39f",
            "c4b0",
            "e282ac",
            "efbfbd",
            "efbfbf",
            "f09f9880",
            "ff",
            "80",
            "c3",
            "e282",
            "c080",
            "eda080",
            "f8");
    private static final List<String> MODERN_TIMES = List.of(
            "1970-01-01T00:00",
            "1969-12-31T23:59:59.999999",
            "1969-12-31T23:59:59.0005",
            "1969-12-31T23:59:58.5",
            "1900-01-01T00:00",
            "2000-02-29T12:00:00.001",
            "2014-12-31T23:59:59.999",
            "2021-03-14T02:30",
            "2262-04-12T00:00",
            "9999-12-31T23:59:59.999999");
    private static final List<String> ANCIENT_TIMES = List.of(
            "0001-01-01T00:00",
            "1001-01-01T01:02:03.123456",
            "1582-10-04T00:00",
            "1582-10-10T00:00",
            "1582-10-15T00:00",
            "1899-12-31T23:59:59");

    /** A column, whose values repeat, run or rise as real ones do, so that writers use all their encodings. */
    List<Object> column(DataType type, int rows) {
        List<Object> values = new ArrayList<>(present(type, rows));
        double nulls = dice.any(0.0, 0.0, 0.0, 0.05, 0.05, 0.3, 0.3, 0.97);
        boolean inRuns = dice.oneIn(3);
        boolean absent = false;
        for (int row = 0; row < rows; row++) {
            if (!inRuns || row % 100 == 0) {
                absent = dice.random().nextDouble() < nulls;
            }
            if (absent) {
                values.set(row, null);
            }
        }
        return values;
    }

    List<InternalRow> rows(StructType type, int rows) {
        List<List<Object>> columns = Stream.of(type.fields())
                .map(field -> column(field.dataType(), rows))
                .toList();
        return IntStream.range(0, rows)
                .<InternalRow>mapToObj(row -> new GenericInternalRow(
                        columns.stream().map(column -> column.get(row)).toArray()))
                .toList();
    }

    /** Of a type that is not nested. One that is not wild is small, so that sums and products of it fit. */
    Object value(DataType type, boolean wild) {
        return switch (type) {
            case BooleanType _ -> dice.oneIn(2);
            case ByteType _ -> (byte) whole(Byte.SIZE, wild);
            case ShortType _ -> (short) whole(Short.SIZE, wild);
            case IntegerType _ -> (int) whole(Integer.SIZE, wild);
            case LongType _ -> whole(Long.SIZE, wild);
            case FloatType _ -> (float) floating(wild);
            case DoubleType _ -> floating(wild);
            case DecimalType decimal -> decimal(decimal, wild);
            case StringType _ -> UTF8String.fromBytes(bytes(wild));
            case BinaryType _ -> bytes(wild);
            case DateType _ -> (int) time(wild).toLocalDate().toEpochDay();
            default -> DateTimeUtils.localDateTimeToMicros(time(wild));
        };
    }

    private List<?> present(DataType type, int rows) {
        return switch (type) {
            case StructType struct -> rows(struct, rows);
            case ArrayType array -> lists(array.elementType(), rows);
            case MapType map ->
                lists(map.valueType(), rows).stream()
                        .map(values -> new ArrayBasedMapData(keys(map.keyType(), values.numElements()), values))
                        .toList();
            default -> flat(type, rows);
        };
    }

    private List<GenericArrayData> lists(DataType element, int rows) {
        List<Object> elements = column(element, rows + 3);
        return IntStream.range(0, rows)
                .mapToObj(row -> new GenericArrayData(
                        elements.subList(row, row + dice.between(0, 3)).toArray()))
                .toList();
    }

    private static GenericArrayData keys(DataType type, int count) {
        return new GenericArrayData(IntStream.range(0, count)
                .<Object>mapToObj(key -> type instanceof StringType ? UTF8String.fromString("k" + key) : key)
                .toArray());
    }

    private List<Object> flat(DataType type, int rows) {
        int wildness = dice.any(Integer.MAX_VALUE, Integer.MAX_VALUE, 200, 4, 2, 1);
        Supplier<Object> next = () -> value(type, dice.oneIn(wildness));
        List<Object> pool = dice.several(1, 30, next);
        List<Object> values = new ArrayList<>(Stream.generate(dice.oneIn(2) ? next : () -> dice.pick(pool))
                .limit(rows)
                .toList());
        if (dice.oneIn(3)) {
            values.sort(TypeUtils.getInterpretedOrdering(type));
        }
        return values;
    }

    private long whole(int bits, boolean wild) {
        long most = Long.MAX_VALUE >> (Long.SIZE - bits);
        return wild
                ? dice.any(
                        most,
                        -most - 1,
                        most - 1,
                        -most,
                        0L,
                        -1L,
                        dice.random().nextLong() >> dice.between(Long.SIZE - bits, 63))
                : dice.between(-5, dice.any(10, 120));
    }

    private double floating(boolean wild) {
        if (!wild) {
            return dice.between(-50, 400) / dice.any(1.0, 4.0, 10.0);
        }
        return dice.any(1, -1)
                * dice.any(
                        0.0,
                        0.0,
                        Double.NaN,
                        Double.NaN,
                        Double.POSITIVE_INFINITY,
                        Double.MAX_VALUE,
                        Double.MIN_VALUE,
                        (double) Float.MAX_VALUE,
                        (double) Float.MIN_VALUE,
                        0x1p31,
                        0x1p63,
                        0x1p53 + 2,
                        0.5,
                        1.005,
                        dice.random().nextGaussian() * 1e9);
    }

    private Decimal decimal(DecimalType type, boolean wild) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        BigInteger digits = wild
                ? dice.any(
                        limit.subtract(BigInteger.ONE),
                        limit.shiftRight(1),
                        BigInteger.ONE.shiftLeft(dice.any(0, 31, 63, 64)),
                        new BigInteger(dice.between(0, 127), dice.random()))
                : BigDecimal.valueOf(dice.between(0, 400) * 5L, 2)
                        .movePointRight(type.scale())
                        .toBigInteger();
        BigDecimal value = new BigDecimal(digits.mod(limit), type.scale());
        return Decimal.apply(dice.oneIn(3) ? value.negate() : value, type.precision(), type.scale());
    }

    private byte[] bytes(boolean wild) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int part = dice.between(1, 3); part > 0; part--) {
            bytes.writeBytes(
                    wild && dice.oneIn(2)
                            ? HexFormat.of().parseHex(dice.pick(ODD_BYTES))
                            : dice.pick(WORDS).getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private LocalDateTime time(boolean wild) {
        return wild
                ? LocalDateTime.parse(dice.pick(ancient && dice.oneIn(2) ? ANCIENT_TIMES : MODERN_TIMES))
                : LocalDateTime.of(2019, 12, 1, 0, 0)
                        .plusDays(dice.between(0, 500))
                        .plusNanos(dice.between(0, 3) * 1_234_567_000L);
    }
}
