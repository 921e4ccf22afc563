package dev.roundhouse.spark.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The choices that make a case, all from one seed. */
public record Dice(Random random) {
    public Dice(long seed) {
        this(new Random(seed));
    }

    public boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    public int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @SafeVarargs
    public final <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    public <T> List<T> several(int least, int most, Supplier<T> one) {
        return Stream.generate(one).limit(between(least, most)).toList();
    }

    public <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    /** None twice, in any order, and all if there are too few. */
    public <T> List<T> some(int least, int most, List<T> items) {
        return shuffled(items).stream().limit(between(least, most)).toList();
    }
}
