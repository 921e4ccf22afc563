package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;

final class Casts {
    static final Family FAMILY = new Family("Casts of numbers")
            .cast(
                    "Between numbers and booleans",
                    (from, to) -> isCovered(from) && isCovered(to),
                    (value, conversion, scope) -> convert(value, Types.of(conversion.to()), conversion.mode(), scope))
            .limits(
                    "Gives up on a floating-point number that becomes a decimal if it is above 2^53, or a tiny power"
                            + " of two and the scale is above 21. Gives up on a decimal that becomes an `INT` or less if a"
                            + " `DOUBLE` would round it to the next integer. Gives up on an integer that a `FLOAT` rounds, if that is then cast to `DOUBLE`.");

    private Casts() {}

    private static boolean isCovered(DataType type) {
        return type instanceof NumericType || type instanceof BooleanType;
    }

    private static Sql convert(Sql value, Type type, Mode mode, Scope scope) {
        if (type instanceof Type.Decimal) {
            return value.isFloating()
                    ? floatingToDecimal(value.cast(Type.DOUBLE), type, mode, scope)
                    : Decimals.rescale(
                            value.type().equals(Type.BOOLEAN) ? value.cast(Type.TINYINT) : value, type, mode);
        }
        if (value.type() instanceof Type.Decimal && Type.isFloating(type)) {
            return Decimals.toFloating(value, type);
        }
        if (Integers.is(value.type()) && type.equals(Type.REAL) && maySkipFloat(scope)) {
            return scope.let(
                    value,
                    x -> when(
                            x.cast(type).cast(Type.DOUBLE).ne(x.cast(Type.DOUBLE)),
                            scope.giveUp(type, "an integer that is rounded on its way to a double"),
                            x.cast(type)));
        }
        if (!Integers.is(type) || value.type().equals(Type.BOOLEAN)) {
            return value.cast(type);
        }
        if (value.isFloating()) {
            return floatingToInteger(call("truncate", Type.DOUBLE, value.cast(Type.DOUBLE)), type, mode, scope);
        }
        if (Integers.is(value.type()) && Integers.bits(value.type()) <= Integers.bits(type)) {
            return value.cast(type);
        }
        if (mode == Mode.LEGACY) {
            return Integers.wrap(Decimals.truncate(value), type, scope);
        }
        return Numbers.narrow(
                type.equals(Type.BIGINT) ? Decimals.truncate(value) : wholePart(value, scope), type, mode);
    }

    /** Spark's optimizer takes the cast of an integer to a float for lossless, and drops it before one to a double. */
    private static boolean maySkipFloat(Scope scope) {
        return scope.statement().origins().beneath(node -> isCast(node, FloatType.class, DoubleType.class)).stream()
                .anyMatch(node -> isCast(node, IntegralType.class, FloatType.class));
    }

    private static boolean isCast(Expression node, Class<?> from, Class<?> to) {
        return node instanceof Cast cast
                && to.isInstance(cast.dataType())
                && from.isInstance(cast.child().dataType());
    }

    /** Spark goes through a double or not, depending on how it happens to hold the decimal. */
    private static Sql wholePart(Sql value, Scope scope) {
        Digits digits = Digits.of(value);
        if (digits.scale() <= 6 || digits.precision() <= 15) {
            return Decimals.truncate(value);
        }
        return scope.let(value, x -> {
            Sql whole = Decimals.truncate(x);
            Sql rounded = call("truncate", Type.DOUBLE, Decimals.toFloating(x, Type.DOUBLE));
            return when(
                    rounded.ne(whole.cast(Type.DOUBLE)).and(Numbers.abs(rounded).lt(Numbers.floating(0x1p32))),
                    scope.giveUp(whole.type(), "a decimal that is almost an integer"),
                    whole);
        });
    }

    private static Sql floatingToInteger(Sql whole, Type type, Mode mode, Scope scope) {
        boolean isLong = type.equals(Type.BIGINT);
        if (mode == Mode.LEGACY) {
            return Integers.wrap(Integers.saturate(whole, isLong ? type : Type.INTEGER, scope), type, scope);
        }
        // Spark compares with the greatest long as a double, which is one more.
        return isLong
                ? scope.let(
                        whole,
                        x -> when(
                                x.eq(Numbers.floating(0x1p63)), bigint(Long.MAX_VALUE), Numbers.narrow(x, type, mode)))
                : Numbers.narrow(whole, type, mode);
    }

    /** Both engines read the number's text, and give null for one that is not finite. */
    private static Sql floatingToDecimal(Sql value, Type type, Mode mode, Scope scope) {
        Digits digits = Digits.of(type);
        boolean large = digits.whole() > 15;
        boolean small = digits.scale() > 21;
        if (!large && !small && mode != Mode.ANSI) {
            return value.tryCast(type);
        }
        return scope.let(value, x -> {
            Sql converted = when(call("is_finite", Type.BOOLEAN, x), Numbers.narrow(x, type, mode));
            Sql unsure = (large ? hasUnsureText(x, 2 * Math.pow(10, digits.whole())) : Build.FALSE)
                    .or(small ? isSmallPowerOfTwo(x) : Build.FALSE);
            return large || small
                    ? when(unsure, scope.giveUp(type, "a floating-point number whose digits depend on Java"), converted)
                    : converted;
        });
    }

    /** Java 17 and later versions write some doubles above 2^53 with different digits. */
    static Sql hasUnsureText(Sql value, double below) {
        Sql size = Numbers.abs(value);
        return size.gt(Numbers.floating(Numbers.EXACT_DOUBLES)).and(size.lt(Numbers.floating(below)));
    }

    /** Their texts differ too, from the 22nd digit after the point. */
    private static Sql isSmallPowerOfTwo(Sql value) {
        Sql size = Numbers.abs(value);
        return size.le(Numbers.floating(0x1p-24))
                .and(size.gt(Numbers.floating(1e-24)))
                .and(Numbers.mantissa(Numbers.bits(value)).eq(bigint(0)));
    }
}
