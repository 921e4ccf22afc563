package dev.roundhouse.spark.offload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Spark against both Trinos. For a longer run, set roundhouse.tries, and roundhouse.seed to any number. */
class RandomExpressionsIT {
    private static final String[] ZONES = {"UTC", "America/Los_Angeles", "Australia/Lord_Howe"};

    private final List<Sample> differing = new ArrayList<>();
    private int compared;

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

    @Property(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    @AddLifecycleHook(Tries.class)
    void bothEnginesGiveTheSameValueOrFail(@ForAll("samples") Sample sample) {
        try {
            compared += sample.check() ? 1 : 0;
        } catch (AssertionError | Exception e) {
            System.out.printf("Differs: %s%n%s%n", sample, e);
            differing.add(sample);
        }
    }

    /** A long run goes on after a difference, to show them all. */
    static final class Tries implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
            int tries = Integer.getInteger("roundhouse.tries", 150);
            context.attributes().setSeed(System.getProperty("roundhouse.seed", "9"));
            context.attributes().setTries(tries);
            PropertyExecutionResult result = property.execute();
            RandomExpressionsIT test = (RandomExpressionsIT) context.testInstance();
            context.reporter().publishValue("compared", test.compared + " of " + tries);
            assertThat(test.differing).isEmpty();
            assertThat(test.compared).as("expressions with a value to compare").isGreaterThan(tries * 3 / 4);
            return result;
        }
    }
}
