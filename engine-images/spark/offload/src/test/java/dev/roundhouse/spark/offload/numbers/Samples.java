package dev.roundhouse.spark.offload.numbers;

import dev.roundhouse.spark.offload.Input;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded inputs beyond the edge values that all families share. */
final class Samples {
    private Samples() {}

    /** Zero, the ends of the type, ties, and numbers of every length. */
    static Input decimals(int precision, int scale) {
        Random random = new Random(precision * 100L + scale);
        List<BigInteger> unscaled = new ArrayList<>();
        BigInteger greatest = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
        unscaled.addAll(List.of(BigInteger.ZERO, BigInteger.ONE, greatest, greatest.negate()));
        for (int index = 0; index < 5; index++) {
            BigInteger limit = BigInteger.TEN.pow(1 + (precision - 1) * (index + 1) / 5);
            BigInteger any = new BigInteger(130, random).mod(limit);
            BigInteger tie = BigInteger.valueOf(5).multiply(BigInteger.TEN.pow(random.nextInt(precision)));
            unscaled.addAll(index % 2 == 0 ? List.of(any, tie.negate()) : List.of(any.negate(), tie));
        }
        return of(
                "DECIMAL(%d,%d)".formatted(precision, scale),
                unscaled.stream().distinct().map(digits -> new BigDecimal(digits, scale).toPlainString()));
    }

    /** Of both signs, with binary exponents in this range. */
    static Input doubles(int count, int lowest, int highest) {
        Random random = new Random(count);
        return of(
                "DOUBLE",
                Stream.generate(() -> Math.scalb(random.nextDouble(-2, 2), random.nextInt(lowest, highest + 1)))
                        .limit(count)
                        .map(Object::toString));
    }

    static Input with(Input input, String... more) {
        return Input.of(
                input.type(),
                Stream.concat(
                                input.values().stream().filter(value -> !value.equals("NULL")),
                                Stream.of(more).map(value -> "'" + value + "'"))
                        .toArray(String[]::new));
    }

    private static Input of(String type, Stream<String> values) {
        return Input.quoted(type, values.toArray(String[]::new));
    }

    /** One struct of the expression for each of the words, which stand for its %s. */
    static String each(String expression, String... words) {
        return Stream.of(words).map(expression::formatted).collect(Collectors.joining(", ", "struct(", ")"));
    }
}
