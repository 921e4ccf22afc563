package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.SqlWriter;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.function.BinaryOperator;

/** Spark leaves an operation's second operand alone once the first settles the result, and so hides its errors. */
final class Operands {

    private Operands() {}

    /** The body is null if an operand is, and may repeat them. */
    static Sql repeated(Sql first, Sql second, Scope scope, BinaryOperator<Sql> body) {
        return isEager(second)
                ? scope.let(first, second, body)
                : scope.let(first, a -> when(a.isNotNull(), scope.let(second, b -> body.apply(a, b))));
    }

    /** Null where the body fails, but not where an operand does. */
    static Sql attempted(Sql first, Sql second, Scope scope, BinaryOperator<Sql> body) {
        BinaryOperator<Sql> attempt =
                (a, b) -> scope.evaluated(List.of(a, b), values -> attempt(body.apply(values.get(0), values.get(1))));
        return isEager(second)
                ? attempt.apply(first, second)
                : scope.evaluated(
                        List.of(first),
                        values -> when(values.get(0).isNotNull(), attempt.apply(values.get(0), second)));
    }

    /** The divisor comes first. The body sees no zero, unless it is to fail. */
    static Sql divided(Sql dividend, Sql divisor, Mode mode, Scope scope, BinaryOperator<Sql> body) {
        if (isNonZeroConstant(divisor) || (mode == Mode.ANSI && isSimple(dividend) && !divisor.isFloating())) {
            return body.apply(dividend, divisor);
        }
        BinaryOperator<Sql> guarded = (a, b) -> {
            Sql zero = Numbers.constant(0, b.type());
            if (mode != Mode.ANSI) {
                return when(b.ne(zero), body.apply(a, b));
            }
            if (!b.isFloating()) {
                return when(b.isNotNull(), body.apply(a, b));
            }
            return when(
                    b.isNotNull(),
                    scope.let(
                            a,
                            value -> when(
                                    b.eq(zero).and(value.isNotNull()),
                                    raise(b.type(), "Division by zero"),
                                    body.apply(value, b))));
        };
        return SqlWriter.mayHaveSubquery(dividend)
                ? scope.let(dividend, divisor, guarded)
                : scope.let(divisor, b -> guarded.apply(dividend, b));
    }

    static Sql attempt(Sql value) {
        return call("TRY", value.type(), value);
    }

    private static boolean isEager(Sql value) {
        return isSimple(value) || SqlWriter.mayHaveSubquery(value);
    }

    static boolean isSimple(Sql value) {
        return value instanceof Sql.Name
                || value instanceof Sql.Literal
                || (value instanceof Sql.Cast cast && widens(cast) && isSimple(cast.value()));
    }

    private static boolean isNonZeroConstant(Sql value) {
        return value instanceof Sql.Cast cast
                ? widens(cast) && isNonZeroConstant(cast.value())
                : value instanceof Sql.Literal literal
                        && literal.value() instanceof Number number
                        && number.doubleValue() != 0;
    }

    private static boolean widens(Sql.Cast cast) {
        Type from = cast.value().type();
        if (cast.type().equals(Type.DOUBLE)) {
            return Type.isFloating(from) || Numbers.isExact(from);
        }
        if (!Numbers.isExact(from) || !Numbers.isExact(cast.type())) {
            return false;
        }
        Digits source = Digits.of(from);
        Digits target = Digits.of(cast.type());
        return source.scale() <= target.scale()
                && source.whole() + (Integers.is(cast.type()) ? 1 : 0) <= target.whole();
    }
}
