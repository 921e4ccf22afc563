package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Logarithms and the exponential function as Java's StrictMath defines them, step by step in Trino's arithmetic. Spark
 * uses those, and Trino's own functions differ from them in the last bit. The order of every operation matters.
 *
 * <p>The algorithms and their constants are those of Sun's fdlibm 5.3 (log, log10 and exp), which StrictMath prescribes.
 */
final class Strict {
    private static final Sql ONE = Numbers.floating(1);
    private static final Sql TWO = Numbers.floating(2);
    private static final Sql HALF = Numbers.floating(0.5);
    private static final Sql LN2_HIGH = Numbers.floating(0x1.62e42feep-1);
    private static final Sql LN2_LOW = Numbers.floating(0x1.a39ef35793c76p-33);
    private static final double[] LOG_ODD = {
        0x1.5555555555593p-1, 0x1.2492494229359p-2, 0x1.7466496cb03dep-3, 0x1.2f112df3e5244p-3
    };
    private static final double[] LOG_EVEN = {0x1.999999997fa04p-2, 0x1.c71c51d8e78afp-3, 0x1.39a09d078c69fp-3};
    private static final double[] EXP = {
        0x1.555555555553ep-3,
        -0x1.6c16c16bebd93p-9,
        0x1.1566aaf25de2cp-14,
        -0x1.bbd41c5d26bf1p-20,
        0x1.6376972bea4d0p-25
    };

    private Strict() {}

    /** Null unless the value is positive or NaN. */
    static Sql ln(Sql value, Scope scope) {
        return split(value, scope, (exponent, mantissa) -> ln(exponent, mantissa, scope));
    }

    /** Null unless the value is positive or NaN. */
    static Sql log10(Sql value, Scope scope) {
        return split(value, scope, (exponent, mantissa) -> {
            Sql borrowed = when(exponent.lt(integer(0)), ONE, Numbers.floating(0));
            Sql twos = exponent.plus(borrowed);
            return twos.times(Numbers.floating(0x1.9fef311f12b36p-42))
                    .plus(Numbers.floating(0x1.bcb7b1526e50ep-2).times(ln(borrowed.negate(), mantissa, scope)))
                    .plus(twos.times(Numbers.floating(0x1.34413509f6p-2)));
        });
    }

    /** The body gets a finite value as a power of two and a factor from 1 up to 2. */
    private static Sql split(Sql value, Scope scope, BinaryOperator<Sql> body) {
        return bound(value, scope, x -> {
            Sql tiny = x.lt(Numbers.floating(Double.MIN_NORMAL));
            Sql bits = Numbers.bits(when(tiny, x.times(Numbers.floating(0x1p54)), x));
            Sql exponent = Bits.down(bits, integer(52)).minus(when(tiny, integer(1023 + 54), integer(1023)));
            Sql mantissa = Numbers.mantissa(bits)
                    .cast(Type.DOUBLE)
                    .times(Numbers.floating(0x1p-52))
                    .plus(ONE);
            return when(
                    x.le(Numbers.floating(0)),
                    nothing(Type.DOUBLE),
                    when(
                            call("is_finite", Type.BOOLEAN, x),
                            bound(exponent.cast(Type.DOUBLE), mantissa, scope, body),
                            x));
        });
    }

    private static Sql ln(Sql exponent, Sql mantissa, Scope scope) {
        Sql halved = mantissa.ge(Numbers.floating(0x1.6a09cp0));
        Sql nearOne = mantissa.lt(Numbers.floating(0x1.00001p0)).or(mantissa.ge(Numbers.floating(0x1.ffffep0)));
        Sql farOff = mantissa.ge(Numbers.floating(0x1.6147ap0)).and(mantissa.lt(Numbers.floating(0x1.6b852p0)));
        return bound(
                when(halved, exponent.plus(ONE), exponent),
                when(halved, mantissa.times(HALF), mantissa).minus(ONE),
                scope,
                (twos, offset) -> {
                    Sql low = twos.times(LN2_LOW);
                    Sql square = HALF.times(offset).times(offset);
                    Sql ratio = offset.divide(TWO.plus(offset));
                    Sql series = bound(ratio.times(ratio), scope, Strict::logSeries);
                    Sql cubic = offset.times(offset)
                            .times(HALF.minus(Numbers.floating(1.0 / 3).times(offset)));
                    Sql correction = when(
                            nearOne,
                            cubic.minus(low),
                            when(
                                    farOff,
                                    square.minus(
                                            ratio.times(square.plus(series)).plus(low)),
                                    ratio.times(offset.minus(series)).minus(low)));
                    return twos.times(LN2_HIGH).minus(correction.minus(offset));
                });
    }

    private static Sql logSeries(Sql square) {
        Sql fourth = square.times(square);
        return square.times(polynomial(fourth, LOG_ODD)).plus(fourth.times(polynomial(fourth, LOG_EVEN)));
    }

    static Sql exp(Sql value, Scope scope) {
        return bound(value, scope, x -> {
            Sql size = Numbers.abs(x);
            Sql sign = call("sign", Type.DOUBLE, x);
            Sql nearest = Numbers.floating(0x1.71547652b82fep0).times(x).plus(sign.times(HALF));
            Sql twos = when(
                    size.lt(Numbers.floating(0x1.62e43p-2)),
                    Numbers.floating(0),
                    when(size.lt(Numbers.floating(0x1.0a2b2p0)), sign, call("truncate", Type.DOUBLE, nearest)));
            return new Sql.Case(
                    List.of(
                            new Sql.When(
                                    x.gt(Numbers.floating(0x1.62e42fefa39efp9)),
                                    Numbers.floating(Double.POSITIVE_INFINITY)),
                            new Sql.When(x.lt(Numbers.floating(-0x1.74910d52d3051p9)), Numbers.floating(0)),
                            new Sql.When(size.lt(Numbers.floating(0x1p-28)), ONE.plus(x))),
                    bound(twos, scope, power -> exp(x, power, scope)));
        });
    }

    private static Sql exp(Sql value, Sql twos, Scope scope) {
        Sql high = value.minus(twos.times(LN2_HIGH));
        Sql low = twos.times(LN2_LOW);
        Sql factor = bound(high.minus(low), scope, rest -> {
            Sql square = rest.times(rest);
            Sql series = rest.minus(square.times(polynomial(square, EXP)));
            return ONE.minus(
                    low.minus(rest.times(series).divide(TWO.minus(series))).minus(high));
        });
        // The power of two may not be a double, but its halves are.
        Sql half = call("floor", Type.DOUBLE, twos.times(HALF));
        return factor.times(call("power", Type.DOUBLE, TWO, half))
                .times(call("power", Type.DOUBLE, TWO, twos.minus(half)));
    }

    /** The lowest power's coefficient comes first. */
    private static Sql polynomial(Sql value, double[] coefficients) {
        Sql sum = Numbers.floating(coefficients[coefficients.length - 1]);
        for (int index = coefficients.length - 2; index >= 0; index--) {
            sum = Numbers.floating(coefficients[index]).plus(value.times(sum));
        }
        return sum;
    }

    private static Sql bound(Sql value, Scope scope, UnaryOperator<Sql> body) {
        return scope.evaluated(List.of(value), values -> body.apply(values.get(0)));
    }

    private static Sql bound(Sql first, Sql second, Scope scope, BinaryOperator<Sql> body) {
        return scope.evaluated(List.of(first, second), values -> body.apply(values.get(0), values.get(1)));
    }
}
