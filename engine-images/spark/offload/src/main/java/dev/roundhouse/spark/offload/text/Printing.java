package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARBINARY;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.EMPTY;
import static dev.roundhouse.spark.offload.text.Strings.bytes;
import static dev.roundhouse.spark.offload.text.Strings.captured;
import static dev.roundhouse.spark.offload.text.Strings.length;
import static dev.roundhouse.spark.offload.text.Strings.rewritten;
import static dev.roundhouse.spark.offload.text.Strings.substr;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.time.ZoneOffset;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;

/** Casts to text and to bytes. */
final class Printing {
    /** BigDecimal prints an exponent for what is smaller than 10 to the minus this. */
    private static final int PLAIN_SCALE = 6;

    private static final long FRACTION_BITS = (1L << 52) - 1;

    static final Family FAMILY = new Family("Casts to text and bytes")
            .cast(
                    "An integer type or `BOOLEAN` to `STRING`",
                    (from, to) ->
                            (from instanceof IntegralType || from instanceof BooleanType) && to instanceof StringType,
                    (value, conversion, scope) -> value.cast(VARCHAR))
            .cast(
                    "`DECIMAL` to `STRING`",
                    (from, to) -> from instanceof DecimalType && to instanceof StringType,
                    Printing::ofDecimal)
            .cast(
                    "`FLOAT` or `DOUBLE` to `STRING`",
                    (from, to) -> (from instanceof FloatType || from instanceof DoubleType) && to instanceof StringType,
                    (value, conversion, scope) -> ofFloating(value, scope))
            .limits("Gives up from 2^53 (2^24 for `FLOAT`), on subnormal numbers, and on powers of two below 2^-23.")
            .cast(
                    "`BINARY` to `STRING`",
                    (from, to) -> from instanceof BinaryType && to instanceof StringType,
                    (value, conversion, scope) ->
                            decoded(value, scope.giveUp(VARCHAR, "bytes that are not UTF-8"), scope))
            .limits("Gives up on bytes that are not UTF-8.")
            .cast(
                    "An integer type to `BINARY`",
                    (from, to) -> from instanceof IntegralType && to instanceof BinaryType,
                    (value, conversion, scope) -> substr(
                            call("to_big_endian_64", VARBINARY, value),
                            integer(Long.BYTES + 1 - conversion.from().defaultSize())));

    private Printing() {}

    /** As the value's toString. Not for timestamps. */
    static Sql printed(Sql value, DataType type, Scope scope) {
        return scope.cast(value, new Conversion(type, DataTypes.StringType, Conversion.Mode.LEGACY, ZoneOffset.UTC));
    }

    static Sql decoded(Sql input, Sql malformed, Scope scope) {
        return scope.let(input, value -> {
            Sql decoded = call("from_utf8", VARCHAR, value);
            return when(bytes(decoded).ne(value), malformed, decoded);
        });
    }

    private static Sql ofDecimal(Sql value, Conversion conversion, Scope scope) {
        int scale = ((DecimalType) conversion.from()).scale();
        Sql plain = value.cast(VARCHAR);
        if (scale <= PLAIN_SCALE || conversion.mode() != Conversion.Mode.LEGACY) {
            return plain;
        }
        return scope.let(plain, printed -> {
            Sql digits = captured(printed, "\\.0*([0-9]+)");
            Sql mantissa = rewritten(rewritten(printed, "0\\.0*([0-9])([0-9]*)", text("$1.$2")), "\\.\\z", EMPTY);
            Sql exponent = length(digits).minus(integer(scale + 1)).cast(VARCHAR);
            return when(
                    matches(printed, "\\A-?0\\.0{" + PLAIN_SCALE + "}"),
                    call("concat", VARCHAR, mantissa, text("E"), exponent),
                    printed);
        });
    }

    /**
     * Both call Java's toString. Spark's Java 17 prints more digits than it needs for some numbers, and Trino's Java
     * never does.
     */
    private static Sql ofFloating(Sql input, Scope scope) {
        boolean single = input.type().equals(Type.REAL);
        return scope.let(input, value -> {
            Sql size = call("abs", Type.DOUBLE, value.cast(Type.DOUBLE));
            Sql bits = call("from_big_endian_64", Type.BIGINT, call("to_ieee754_64", VARBINARY, size));
            Sql powerOfTwo = call("bitwise_and", Type.BIGINT, bits, bigint(FRACTION_BITS))
                    .eq(integer(0));
            Sql subnormal = size.lt(number(Type.DOUBLE, single ? Float.MIN_NORMAL : Double.MIN_NORMAL));
            Sql small = size.gt(integer(0))
                    .and(size.lt(number(Type.DOUBLE, 0x1p-23)))
                    .and(subnormal.or(powerOfTwo));
            Sql large =
                    size.ge(number(Type.DOUBLE, single ? 0x1p24 : 0x1p53)).and(call("is_finite", Type.BOOLEAN, size));
            return when(
                    small.or(large),
                    scope.giveUp(VARCHAR, "a number that versions of Java print differently"),
                    when(value.isNotNull(), call("format", VARCHAR, text("%s"), value)));
        });
    }
}
