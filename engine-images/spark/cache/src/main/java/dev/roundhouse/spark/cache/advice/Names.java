package dev.roundhouse.spark.cache.advice;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Hands out names that differ in more than case. */
final class Names {
    private final Set<String> taken = new HashSet<>();

    String next(String wanted) {
        String name = wanted;
        for (int number = 2; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }
}
