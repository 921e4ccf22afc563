package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Operator;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.IntegralDivide;
import org.apache.spark.sql.catalyst.expressions.Pmod;
import org.apache.spark.sql.catalyst.expressions.Remainder;

/** The operators that fail on a divisor of zero in ANSI mode, and otherwise give null. */
final class Division {
    static final String LONG_QUOTIENT = "Gives up on decimals whose quotient has more than 38 digits.";

    private Division() {}

    static Sql quotient(Divide node, Scope scope) {
        Type type = Types.of(node.dataType());
        return type instanceof Type.Decimal
                ? Decimals.divide(scope.of(node.left()), scope.of(node.right()), type, Arithmetic.mode(node), scope)
                : divided(node, scope, Sql::divide);
    }

    static Sql wholeQuotient(IntegralDivide node, Scope scope) {
        boolean checked = node.checkDivideOverflow();
        return divided(node, scope, (dividend, divisor) -> {
            if (dividend.type() instanceof Type.Decimal) {
                return Integers.wrap(wholeDecimal(dividend, divisor, scope), Type.BIGINT, scope);
            }
            return checked
                    ? dividend.divide(divisor)
                    : scope.let(
                                    dividend,
                                    divisor,
                                    (a, b) -> when(
                                            b.eq(integer(-1)),
                                            Integers.exceptLeast(a, scope, Sql::negate),
                                            a.divide(b)))
                            .cast(Type.BIGINT);
        });
    }

    private static Sql wholeDecimal(Sql dividend, Sql divisor, Scope scope) {
        int scale = Digits.of(divisor).scale();
        Digits aligned = new Digits(Math.min(Digits.of(dividend).whole(), Digits.MAX - scale), scale);
        return scope.let(
                Decimals.truncate(Decimals.limited(dividend, aligned.whole(), scope), scale)
                        .cast(aligned.type()),
                divisor,
                (a, b) -> DecimalQuotient.of(
                        a.minus(a.modulo(b).cast(a.type())).cast(a.type()),
                        b,
                        new Digits(aligned.precision(), 0).type(),
                        Mode.ANSI,
                        scope));
    }

    static Sql remainder(Remainder node, Scope scope) {
        return divided(node, scope, (a, b) -> modulo(a, b, Types.of(node.dataType()), scope));
    }

    static Sql positiveRemainder(Pmod node, Scope scope) {
        Type type = Types.of(node.dataType());
        return divided(
                node,
                scope,
                (dividend, divisor) -> scope.let(
                        dividend,
                        divisor,
                        (a, b) -> scope.let(
                                modulo(a, b, type, scope),
                                rest -> when(
                                        rest.lt(Numbers.constant(0, type)),
                                        raised(rest, b, Arithmetic.mode(node), scope),
                                        rest))));
    }

    /** The remainder of the sum of a negative remainder and the divisor. */
    private static Sql raised(Sql rest, Sql divisor, Mode mode, Scope scope) {
        Type type = rest.type();
        if (type instanceof Type.Decimal) {
            return when(
                    divisor.gt(Numbers.constant(0, divisor.type())),
                    DecimalSum.of(Operator.PLUS, rest, divisor, type, mode, scope),
                    rest);
        }
        if (Type.isFloating(type)) {
            return rest.plus(divisor).modulo(divisor);
        }
        Type promoted = type.equals(Type.BIGINT) ? type : Type.INTEGER;
        return Integers.wrapping(Operator.PLUS, rest.cast(promoted), divisor.cast(promoted), scope)
                .modulo(divisor)
                .cast(type);
    }

    /** Each engine has its own limit on the quotient, past which it fails. */
    private static Sql modulo(Sql dividend, Sql divisor, Type type, Scope scope) {
        if (!(type instanceof Type.Decimal)
                || Digits.of(dividend).whole() + Digits.of(divisor).scale() <= Digits.MAX) {
            return dividend.modulo(divisor).cast(type);
        }
        return scope.let(dividend, divisor, (a, b) -> {
            Sql quotient = Numbers.abs(a.cast(Type.DOUBLE).divide(b.cast(Type.DOUBLE)));
            return when(
                    quotient.gt(Numbers.floating(1e38)).and(b.ne(Numbers.constant(0, b.type()))),
                    scope.giveUp(type, "a quotient of more than 38 digits"),
                    a.modulo(b).cast(type));
        });
    }

    private static Sql divided(BinaryArithmetic node, Scope scope, BinaryOperator<Sql> body) {
        return Operands.divided(scope.of(node.left()), scope.of(node.right()), Arithmetic.mode(node), scope, body);
    }
}
