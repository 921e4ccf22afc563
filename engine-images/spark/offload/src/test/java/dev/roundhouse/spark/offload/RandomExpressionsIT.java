package dev.roundhouse.spark.offload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/** Spark against both Trinos. {@link #main} goes on from any seed, and prints all that differ. */
class RandomExpressionsIT {
    private static final String[] ZONES = {"UTC", "America/Los_Angeles", "Australia/Lord_Howe"};

    record Sample(RandomExpression expression, boolean ansi, String zone) {
        static Sample of(Random random) {
            return new Sample(RandomExpression.of(random), random.nextBoolean(), ZONES[random.nextInt(ZONES.length)]);
        }

        /** Whether any value was compared. */
        boolean check() {
            try {
                return Engines.ansi(ansi)
                                .given("SET TIME ZONE '" + zone + "'")
                                .agreeWhereOperandsHaveValues(expression.sql(), expression.columns())
                        > 0;
            } catch (Untranslatable e) {
                return false;
            }
        }
    }

    @Provide
    Arbitrary<Sample> samples() {
        return Arbitraries.randomValue(Sample::of);
    }

    @Property(seed = "9", tries = 150, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void bothEnginesGiveTheSameValueOrFail(@ForAll("samples") Sample sample) {
        Statistics.label("compared")
                .collect(sample.check())
                .coverage(seen -> seen.check(true).percentage(share -> {
                    assertThat(share).isGreaterThan(75);
                }));
    }

    /** Takes the first seed, and how many. */
    public static void main(String[] arguments) {
        int first = Integer.parseInt(arguments[0]);
        long compared = IntStream.range(first, first + Integer.parseInt(arguments[1]))
                .filter(seed -> {
                    Sample sample = Sample.of(new Random(new Random(seed).nextLong()));
                    try {
                        return sample.check();
                    } catch (AssertionError | Exception e) {
                        System.out.printf("== Seed %d: %s%n%s%n", seed, sample, e);
                        return false;
                    }
                })
                .count();
        System.out.println(compared + " were compared and agreed");
        System.exit(0);
    }
}
