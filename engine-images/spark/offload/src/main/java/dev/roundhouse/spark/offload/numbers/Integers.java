package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Operator;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Java's integer arithmetic, which wraps around where Trino's fails. */
final class Integers {
    private static final Map<Type, Integer> BITS =
            Map.of(Type.TINYINT, 8, Type.SMALLINT, 16, Type.INTEGER, 32, Type.BIGINT, 64);
    private static final Sql SIGN = bigint(Long.MIN_VALUE);
    private static final Sql MAGNITUDE = bigint(Long.MAX_VALUE);

    private Integers() {}

    static boolean is(Type type) {
        return BITS.containsKey(type);
    }

    static int bits(Type type) {
        return BITS.getOrDefault(type, Long.SIZE);
    }

    static long max(Type type) {
        return Long.MAX_VALUE >> (Long.SIZE - bits(type));
    }

    static long min(Type type) {
        return ~max(type);
    }

    /** The low bits of an integer, or of a decimal without a fraction. */
    static Sql wrap(Sql value, Type type, Scope scope) {
        if (value.type() instanceof Type.Decimal) {
            return wrap(
                    Digits.of(value).whole() <= Digits.SHORT ? value.cast(Type.BIGINT) : low64(value, scope),
                    type,
                    scope);
        }
        if (bits(value.type()) <= bits(type)) {
            return value.cast(type);
        }
        Sql sign = bigint(max(type) + 1);
        return xor(and(value, bigint(2 * max(type) + 1)), sign).minus(sign).cast(type);
    }

    private static Sql low64(Sql value, Scope scope) {
        Type wide = new Type.Decimal(21, 0);
        Sql range = Numbers.exact(new BigDecimal(BigInteger.ONE.shiftLeft(Long.SIZE)));
        return scope.let(
                        value.modulo(range).cast(wide),
                        rest -> when(
                                rest.gt(MAGNITUDE),
                                rest.minus(range).cast(wide),
                                when(rest.lt(SIGN), rest.plus(range).cast(wide), rest)))
                .cast(Type.BIGINT);
    }

    /** For +, - and *. */
    static Sql wrapping(Operator operator, Sql left, Sql right, Scope scope) {
        if (!left.type().equals(Type.BIGINT)) {
            return wrap(operator.compute(left.cast(Type.BIGINT), right.cast(Type.BIGINT)), left.type(), scope);
        }
        // The low 63 bits are combined so that they can't overflow, and the top bit is put right afterwards.
        return Operands.repeated(left, right, scope, (a, b) -> switch (operator) {
            case PLUS -> xor(or(a, SIGN).plus(and(b, MAGNITUDE)), and(not(xor(a, b)), SIGN));
            case MINUS -> xor(and(a, MAGNITUDE).minus(and(b, MAGNITUDE)), and(xor(a, b), SIGN));
            default -> product(a, b, scope);
        });
    }

    private static Sql product(Sql left, Sql right, Scope scope) {
        Type exact = Digits.of(left).type();
        Sql estimate = Numbers.abs(left.cast(Type.DOUBLE).times(right.cast(Type.DOUBLE)));
        return when(
                estimate.ge(Numbers.floating(0x1p62)),
                low64(left.cast(exact).times(right.cast(exact)).cast(Digits.widest(0)), scope),
                left.times(right));
    }

    /** Changes any value but the least, which has no opposite. */
    static Sql exceptLeast(Sql value, Scope scope, UnaryOperator<Sql> change) {
        return scope.let(value, x -> when(x.eq(number(x.type(), min(x.type()))), x, change.apply(x)));
    }

    /** Java's cast of a double without a fraction to int or long. */
    static Sql saturate(Sql whole, Type type, Scope scope) {
        return scope.let(
                whole,
                x -> when(
                        Keys.isNan(x),
                        number(type, 0),
                        when(
                                x.ge(Numbers.floating((double) max(type))),
                                number(type, max(type)),
                                when(
                                        x.le(Numbers.floating((double) min(type))),
                                        number(type, min(type)),
                                        x.cast(type)))));
    }

    static Sql and(Sql left, Sql right) {
        return call("bitwise_and", Type.BIGINT, left, right);
    }

    static Sql or(Sql left, Sql right) {
        return call("bitwise_or", Type.BIGINT, left, right);
    }

    static Sql xor(Sql left, Sql right) {
        return call("bitwise_xor", Type.BIGINT, left, right);
    }

    static Sql not(Sql value) {
        return call("bitwise_not", Type.BIGINT, value);
    }
}
