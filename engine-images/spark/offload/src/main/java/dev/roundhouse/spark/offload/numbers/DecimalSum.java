package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.call;

import dev.roundhouse.spark.offload.sql.Operator;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;

/** Addition and subtraction, as {@link Decimals} describes. */
final class DecimalSum {
    private DecimalSum() {}

    static Sql of(Operator operator, Sql left, Sql right, Type type, Mode mode, Scope scope) {
        int whole = Math.max(Digits.of(left).whole(), Digits.of(right).whole());
        int scale = Math.max(Digits.of(left).scale(), Digits.of(right).scale());
        if (whole + scale < Digits.MAX) {
            return Decimals.rescale(
                    operator.compute(left, right).cast(new Digits(whole + 1, scale).type()), type, mode);
        }
        if (whole + scale == Digits.MAX && type.equals(Digits.widest(scale))) {
            return Decimals.checked(
                    left, right, mode, scope, (a, b) -> operator.compute(a, b).cast(type));
        }
        if (scale == Digits.MAX) {
            throw Untranslatable.function("A sum", "a decimal of scale 38");
        }
        return Decimals.checked(
                left,
                right,
                mode,
                scope,
                (first, second) ->
                        Operands.repeated(first, second, scope, (a, b) -> inParts(operator, a, b, scale, type, scope)));
    }

    /** The whole parts lend up to 2 to the fractions, which then have the sign of the result and round as it does. */
    private static Sql inParts(Operator operator, Sql left, Sql right, int scale, Type type, Scope scope) {
        Type whole = Digits.widest(0);
        Type small = new Digits(1, scale).type();
        int kept = Digits.of(type).scale();
        Sql fractions = operator.compute(Decimals.fraction(left), Decimals.fraction(right))
                .cast(small);
        return scope.let(
                operator.compute(Decimals.truncate(left), Decimals.truncate(right))
                        .cast(whole),
                sum -> {
                    Sql lent = call(
                                    "least",
                                    whole,
                                    call("greatest", whole, sum, Numbers.constant(-2, whole)),
                                    Numbers.constant(2, whole))
                            .cast(new Digits(1, 0).type());
                    Sql rounded = lent.plus(fractions).cast(small).cast(Digits.widest(kept));
                    return sum.minus(lent)
                            .cast(Digits.widest(kept))
                            .plus(rounded)
                            .cast(type);
                });
    }
}
