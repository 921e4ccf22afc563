package dev.roundhouse.spark.guard;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;

/** For long lists of names. */
final class Words {
    private Words() {}

    static Set<String> of(String text) {
        return Set.copyOf(
                Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(text));
    }

    /** A * at the end of a pattern stands for any text. */
    static boolean anyMatches(Collection<String> patterns, String name) {
        return patterns.stream()
                .anyMatch(pattern -> pattern.endsWith("*")
                        ? name.startsWith(pattern.substring(0, pattern.length() - 1))
                        : name.equals(pattern));
    }

    static boolean overlap(String one, String other) {
        return one.startsWith(other) || other.startsWith(one);
    }

    static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** Spark's and Hadoop's configurations both put the environment's values in place of such references. */
    static boolean hasVariable(String text) {
        return text.contains("${");
    }
}
