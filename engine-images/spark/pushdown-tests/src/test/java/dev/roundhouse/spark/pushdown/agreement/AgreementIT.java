package dev.roundhouse.spark.pushdown.agreement;

import dev.roundhouse.spark.pushdown.agreement.Comparison.Verdict;
import dev.roundhouse.spark.pushdown.fixture.TestingSpark;
import dev.roundhouse.spark.testing.Dice;
import dev.roundhouse.spark.testing.Folders;
import java.nio.file.Path;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.statistics.Statistics;

/**
 * Pushdown on against off, over random tables and queries, many of which are made to fail or to be handed back. For a longer run, set roundhouse.tables to the number of
 * tables of each format, and roundhouse.seed to any number.
 */
@AddLifecycleHook(AgreementIT.Length.class)
class AgreementIT {
    private static final int QUERIES_OF_A_TABLE = 10;

    @Property(shrinking = ShrinkingMode.OFF)
    void parquet(@ForAll("seeds") long seed) {
        agree("parquet", seed);
    }

    @Property(shrinking = ShrinkingMode.OFF)
    void orc(@ForAll("seeds") long seed) {
        agree("orc", seed);
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    private static void agree(String format, long seed) {
        Dice dice = new Dice(format.hashCode() + seed);
        Path folder = TestingSpark.path("random-" + format + seed);
        RandomTable table = new RandomTable(dice, format, folder);
        for (int count = 0; count < QUERIES_OF_A_TABLE; count++) {
            RandomQuery query = RandomQuery.of(dice, table);
            Verdict verdict = Comparison.of(table, query).check();
            Statistics.label("verdicts").collect(verdict);
            Statistics.label("pushed").collect(verdict == Verdict.PUSHED ? query.shape() : "other");
        }
        Folders.delete(folder);
        Statistics.label("verdicts").coverage(verdicts -> {
            verdicts.check(Verdict.PUSHED).percentage(share -> share >= 45);
            verdicts.check(Verdict.SAME_ERROR).count(queries -> queries > 0);
        });
        Statistics.label("pushed").coverage(shapes -> {
            for (RandomQuery.Shape shape : RandomQuery.Shape.values()) {
                shapes.check(shape).count(queries -> queries > 0);
            }
        });
    }

    static final class Length implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
            context.attributes().setTries(Integer.getInteger("roundhouse.tables", 6));
            context.attributes().setSeed(System.getProperty("roundhouse.seed", "6"));
            return property.execute();
        }

        @Override
        public PropagationMode propagateTo() {
            return PropagationMode.ALL_DESCENDANTS;
        }
    }
}
