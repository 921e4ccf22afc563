package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.number;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import java.math.BigDecimal;

/** Constants and functions that serve several types of number. */
final class Numbers {
    /** Above it, not every integer is a double. */
    static final double EXACT_DOUBLES = 0x1p53;

    private Numbers() {}

    static boolean isExact(Type type) {
        return type instanceof Type.Decimal || Integers.is(type);
    }

    static Sql constant(long value, Type type) {
        return type instanceof Type.Decimal ? new Sql.Literal(type, BigDecimal.valueOf(value)) : number(type, value);
    }

    static Sql floating(double value) {
        return number(Type.DOUBLE, value);
    }

    /** As a decimal with no more digits than it needs. */
    static Sql exact(BigDecimal value) {
        int scale = Math.max(0, value.scale());
        return Build.decimal(value, Math.max(scale, value.setScale(scale).precision()), scale);
    }

    static Sql powerOfTen(int exponent) {
        return exact(BigDecimal.ONE.scaleByPowerOfTen(exponent));
    }

    static Sql abs(Sql value) {
        return call("abs", value.type(), value);
    }

    /** Of a double, as a bigint. */
    static Sql bits(Sql value) {
        return call("from_big_endian_64", Type.BIGINT, call("to_ieee754_64", Type.VARBINARY, value));
    }

    static Sql mantissa(Sql bits) {
        return Integers.and(bits, bigint((1L << 52) - 1));
    }

    /** Trino's TRY_CAST unless overflow is an error. */
    static Sql narrow(Sql value, Type type, Mode mode) {
        return mode == Mode.ANSI ? value.cast(type) : value.tryCast(type);
    }
}
