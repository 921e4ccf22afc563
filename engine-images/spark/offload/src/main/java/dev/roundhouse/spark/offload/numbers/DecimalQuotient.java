package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.function.BinaryOperator;

/**
 * Division by a decimal that is not zero, as {@link Decimals} describes.
 *
 * <p>Trino divides in 256 bits and rounds once, so all depends on the scale that it chooses. In 476 that is the larger of
 * the operands'. In 483 it is what 38 digits leave after the whole part, but at least 6.
 */
final class DecimalQuotient {
    private static final int LEAST_SCALE = 6;

    private DecimalQuotient() {}

    static Sql of(Sql dividend, Sql divisor, Type type, Mode mode, Scope scope) {
        Digits a = Digits.of(dividend);
        Digits b = Digits.of(divisor);
        int scale = Digits.of(type).scale();
        int zeros = scale - a.scale() + b.scale();
        if (zeros < 0) {
            throw Untranslatable.function("A quotient", "a scale below that of its dividend");
        }
        int precision = scale == LEAST_SCALE ? Digits.MAX : Digits.MAX - b.scale();
        boolean direct =
                scale >= Math.max(LEAST_SCALE, Math.max(a.scale(), b.scale())) && a.whole() + scale <= precision;
        BinaryOperator<Sql> quotient = direct
                ? (x, y) -> x.cast(new Type.Decimal(precision, scale)).divide(y).cast(type)
                : (x, y) -> shifted(x, y, zeros, type);
        BinaryOperator<Sql> checked = (x, y) -> {
            Sql left = direct ? x : Decimals.limited(x, Digits.MAX - a.scale() - padding(zeros), scope);
            return a.whole() + b.scale() <= Digits.of(type).whole()
                    ? quotient.apply(left, y)
                    : Decimals.checked(left, y, mode, scope, quotient);
        };
        if (a.precision() + zeros <= Digits.MAX) {
            return checked.apply(dividend, divisor);
        }
        Sql overflow = mode == Mode.ANSI ? raise(type, "The quotient is too large for its type") : nothing(type);
        return scope.let(dividend, divisor, (x, y) -> when(isHuge(x, y, scale), overflow, checked.apply(x, y)));
    }

    /** Trino takes a quotient of exactly 128 bits for one of the other sign. Those begin at 1.7E38 units. */
    private static Sql isHuge(Sql dividend, Sql divisor, int scale) {
        Sql limit = Numbers.floating(1.5 * Math.pow(10, Digits.MAX - scale));
        return Numbers.abs(dividend)
                .cast(Type.DOUBLE)
                .gt(Numbers.abs(divisor).cast(Type.DOUBLE).times(limit));
    }

    /** Moves the operands' points to where both versions choose the scale 6, and append so many zeros to the dividend. */
    private static Sql shifted(Sql dividend, Sql divisor, int zeros, Type type) {
        Digits b = Digits.of(divisor);
        int upper = Math.max(0, Math.min(LEAST_SCALE, 2 * LEAST_SCALE - zeros));
        int lower = Math.min(LEAST_SCALE, zeros);
        Sql quotient = Decimals.shift(
                        dividend, Digits.of(dividend).scale() + padding(zeros) - upper, Digits.widest(upper))
                .divide(Decimals.shift(
                        divisor, b.scale() - lower, new Type.Decimal(Math.max(b.precision(), lower), lower)));
        int digits = Math.min(Digits.MAX, Digits.of(dividend).precision() + zeros);
        return Decimals.shift(
                quotient.cast(new Type.Decimal(Math.max(digits, LEAST_SCALE), LEAST_SCALE)),
                LEAST_SCALE - Digits.of(type).scale(),
                type);
    }

    /** The zeros that Trino's division does not append by itself. */
    private static int padding(int zeros) {
        return Math.max(0, zeros - 2 * LEAST_SCALE);
    }
}
