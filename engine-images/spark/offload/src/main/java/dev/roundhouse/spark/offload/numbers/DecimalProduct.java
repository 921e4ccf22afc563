package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;

/** Multiplication, as {@link Decimals} describes. */
final class DecimalProduct {
    /** No version of Trino drops digits from a product with at most this scale. */
    private static final int KEPT_SCALE = 6;

    private static final int HALF = Digits.MAX / 2;

    private DecimalProduct() {}

    static Sql of(Sql left, Sql right, Type type, Mode mode, Scope scope) {
        Digits exact = digits(left, right);
        if (exact.precision() <= Digits.MAX) {
            return Decimals.rescale(exactly(left, right), type, mode);
        }
        if (exact.scale() <= KEPT_SCALE) {
            return Decimals.checked(
                    left, right, mode, scope, (a, b) -> a.times(b).cast(type));
        }
        if (exact.scale() - Digits.of(type).scale() >= Digits.MAX) {
            throw Untranslatable.function("A product", "decimals that lose 38 digits to rounding");
        }
        return Decimals.checked(
                left,
                right,
                mode,
                scope,
                (first, second) -> Operands.repeated(first, second, scope, (a, b) -> wide(a, b, type, scope)));
    }

    private static Digits digits(Sql left, Sql right) {
        Digits a = Digits.of(left);
        Digits b = Digits.of(right);
        return new Digits(a.whole() + b.whole(), a.scale() + b.scale());
    }

    private static Sql exactly(Sql left, Sql right) {
        return left.times(right).cast(digits(left, right).type());
    }

    /** Most values are far smaller than their types, and then one multiplication does. */
    private static Sql wide(Sql left, Sql right, Type type, Scope scope) {
        int room = Digits.MAX - digits(left, right).scale();
        if (room < 2) {
            return inParts(left, right, type, scope);
        }
        int first = Math.min(
                Digits.of(left).whole(),
                Math.max(room / 2, room - Digits.of(right).whole()));
        Type a = new Digits(first, Digits.of(left).scale()).type();
        Type b = new Digits(room - first, Digits.of(right).scale()).type();
        return when(
                exceeds(left, a).or(exceeds(right, b)),
                inParts(left, right, type, scope),
                exactly(left.cast(a), right.cast(b)).cast(type));
    }

    private static Sql exceeds(Sql value, Type type) {
        return Digits.of(value).fits(type)
                ? Build.FALSE
                : Numbers.abs(value).ge(Numbers.powerOfTen(Digits.of(type).whole()));
    }

    /**
     * Long multiplication, with each operand in two parts of 19 digits. The partial products are counted in units of the
     * result's last digit, so that only the sum of their fractions is rounded.
     */
    private static Sql inParts(Sql left, Sql right, Type type, Scope scope) {
        int scale = Digits.of(type).scale();
        int places = scale - toMiddle(left) - toMiddle(right);
        return scope.let(centred(left), centred(right), (a, b) -> {
            List<Sql> products = parts(a).stream()
                    .flatMap(x -> parts(b).stream().map(y -> exactly(x, y)))
                    .map(product -> Decimals.shift(
                            product,
                            places,
                            Digits.widest(Math.max(0, Digits.of(product).scale() - places))))
                    .toList();
            return Decimals.shift(scope.let(products, DecimalProduct::roundedSum), -scale, type);
        });
    }

    private static int toMiddle(Sql value) {
        Digits digits = Digits.of(value);
        return digits.precision() <= HALF ? 0 : digits.scale() - HALF;
    }

    private static Sql centred(Sql value) {
        Digits digits = Digits.of(value);
        return digits.precision() <= HALF
                ? value
                : Decimals.shift(value, toMiddle(value), new Type.Decimal(digits.precision(), HALF));
    }

    private static List<Sql> parts(Sql value) {
        return Digits.of(value).precision() <= HALF
                ? List.of(value)
                : List.of(Decimals.truncate(value), Decimals.fraction(value));
    }

    private static Sql roundedSum(List<Sql> terms) {
        Type whole = Digits.widest(0);
        Type small = new Digits(
                        1,
                        terms.stream()
                                .mapToInt(term -> Digits.of(term).scale())
                                .max()
                                .orElseThrow())
                .type();
        Sql fractions = terms.stream()
                .map(Decimals::fraction)
                .reduce((a, b) -> a.plus(b).cast(small))
                .orElseThrow();
        return terms.stream()
                .map(Decimals::truncate)
                .reduce(fractions.cast(whole), (a, b) -> a.plus(b).cast(whole));
    }
}
