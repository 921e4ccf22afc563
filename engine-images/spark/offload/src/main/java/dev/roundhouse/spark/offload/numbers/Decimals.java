package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import dev.roundhouse.spark.offload.translate.Scope;
import java.math.BigDecimal;
import java.util.function.BinaryOperator;

/**
 * Exact decimal arithmetic. A result is rounded once, half away from zero, to the type that is asked for. If it does not
 * fit, it is an error in ANSI mode, and otherwise null.
 *
 * <p>Trino 476 keeps a result's scale and fails past 38 digits, while 483 drops digits of the fraction. So Trino's
 * operators are only given types for which the two agree.
 */
public final class Decimals {
    private Decimals() {}

    /** Of a decimal or an integer. */
    public static Sql rescale(Sql value, Type type, Mode mode) {
        Digits from = Digits.of(value);
        if (from.fits(type)) {
            return value.cast(type);
        }
        // Trino misses some overflows while it works in 64 bits.
        boolean unchecked = value.type().equals(Type.BIGINT)
                || (from.precision() <= Digits.SHORT
                        && from.whole() + Digits.of(type).scale() > Digits.SHORT);
        return Numbers.narrow(unchecked ? value.cast(Digits.widest(from.scale())) : value, type, mode);
    }

    /** Of decimals or integers. A divisor of zero is an error in ANSI mode, and otherwise gives null. */
    public static Sql divide(Sql dividend, Sql divisor, Type type, Mode mode, Scope scope) {
        return Operands.divided(
                dividend.cast(Digits.of(dividend).type()),
                divisor.cast(Digits.of(divisor).type()),
                mode,
                scope,
                (a, b) -> DecimalQuotient.of(a, b, type, mode, scope));
    }

    /** Correctly rounded, which Trino's own cast is not for all decimals of up to 18 digits. */
    public static Sql toFloating(Sql value, Type type) {
        Digits digits = Digits.of(value);
        boolean exact = digits.precision() <= (type.equals(Type.REAL) ? 7 : 15) || digits.precision() > Digits.SHORT;
        return (exact ? value : value.cast(Digits.widest(digits.scale()))).cast(type);
    }

    static Sql truncate(Sql value) {
        Digits digits = Digits.of(value);
        return digits.scale() == 0 ? value : call("truncate", new Digits(digits.whole(), 0).type(), value);
    }

    static Sql truncate(Sql value, int scale) {
        return Digits.of(value).scale() <= scale ? value : call("truncate", value.type(), value, integer(scale));
    }

    /** It repeats the value, whose scale is below 38. */
    static Sql fraction(Sql value) {
        return value.minus(truncate(value)).cast(new Digits(0, Digits.of(value).scale()).type());
    }

    /** The value times a power of ten. It fails if that does not fit the type, whose scale must lose no digit. */
    static Sql shift(Sql value, int places, Type type) {
        Digits digits = Digits.of(value);
        if (places == 0) {
            return rescale(value, type, Mode.ANSI);
        }
        Digits product = new Digits(digits.whole() + Math.max(0, places + 1), digits.scale() + Math.max(0, -places));
        if (product.precision() <= Digits.MAX) {
            return rescale(value.times(Numbers.powerOfTen(places)).cast(product.type()), type, Mode.ANSI);
        }
        // Only text can move the point of a number that has no digit to spare.
        return call("concat", Type.VARCHAR, value.cast(Type.VARCHAR), text("E" + places))
                .cast(type);
    }

    /** Gives up on a value with more than so many digits before the point. */
    static Sql limited(Sql value, int whole, Scope scope) {
        Digits digits = Digits.of(value);
        if (digits.whole() <= whole) {
            return value;
        }
        Sql limit = new Sql.Literal(value.type(), BigDecimal.ONE.scaleByPowerOfTen(whole));
        return scope.let(
                value,
                x -> when(Numbers.abs(x).ge(limit), scope.giveUp(x.type(), "a decimal with very many digits"), x));
    }

    /** The body fails only if the result overflows. */
    static Sql checked(Sql left, Sql right, Mode mode, Scope scope, BinaryOperator<Sql> body) {
        return mode == Mode.ANSI ? body.apply(left, right) : Operands.attempted(left, right, scope, body);
    }
}
