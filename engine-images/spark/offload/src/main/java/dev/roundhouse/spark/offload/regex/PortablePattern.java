package dev.roundhouse.spark.offload.regex;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One of Java's patterns, rewritten so that Joni finds the same matches. RE2J does too, or rejects it.
 *
 * @param literal the only text that it matches, if it is no more than that
 */
public record PortablePattern(String text, int groups, Optional<String> literal, Set<Trait> traits) {
    /** Ways in which the engines can still differ. */
    public enum Trait {
        /** Java then goes on in the middle of a surrogate pair. */
        MATCHES_EMPTY,
        /** It can tell a character beyond U+FFFF from the two chars that Java holds. */
        SEES_SURROGATES,
        /** Versions of Java differ on which letters outside ASCII make a word. */
        WORD_BOUNDARY,
        /** Java can keep what such a group caught in a round or an attempt that it then dropped. */
        UNSTEADY_GROUP
    }

    /** Nothing if the pattern is malformed, or uses what is not known to mean the same. */
    public static Optional<PortablePattern> of(String pattern) {
        try {
            return Optional.of(new PatternParser(Pattern.compile(pattern)).parse());
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
