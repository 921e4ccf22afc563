package dev.roundhouse.spark.offload.regex;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads a pattern that Java has compiled, and throws IllegalArgumentException at anything that it does not know. */
final class PatternParser {
    private static final String CHARACTER_ESCAPE =
            "\\\\(?:[dDsSwWtnrfae]|x\\p{XDigit}{2}|x\\{\\p{XDigit}+}|u\\p{XDigit}{4}"
                    + "|[pP]\\{(?:Lower|Upper|ASCII|Alpha|Digit|Alnum|Punct|Graph|Print|Blank|Cntrl|XDigit|Space)}|\\P{Alnum})";
    private static final Pattern CHARACTER = Pattern.compile(CHARACTER_ESCAPE + "|[^\\\\*+?{]");
    private static final Pattern CLASS_PART = Pattern.compile(CHARACTER_ESCAPE + "|[^\\\\]");
    private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
    private static final Pattern GROUP = Pattern.compile("\\((?:\\?(?::|<?[=!]|<\\p{Alnum}+>)|(?!\\?))");
    private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\(?:[AzZB]|b(?!\\{))");

    /** RE2J counts no further than 1,000. */
    private static final Pattern QUANTIFIER = Pattern.compile("(?:[*+?]|\\{[0-9]{1,3}(?:,[0-9]{0,3})?})\\??");

    private static final Pattern OPTIONAL = Pattern.compile("[*?].*|\\{0+[,}].*");

    /** Java's $ also matches before a last line end of any kind, but not inside CR LF. */
    private static final String END = "(?:\\z|(?=(?:\r\n|[\r\u0085\u2028\u2029])\\z)|(?=\n\\z)(?<!\r))";

    private final Pattern compiled;
    private final String source;
    private final Set<PortablePattern.Trait> traits = new HashSet<>();
    private int position;
    private int flags;
    private int groups;

    private enum Shape {
        /** One character, or several in a row. */
        CHARACTERS,
        REPETITION,
        OTHER
    }

    private record Part(String text, Shape shape, boolean matchesEmpty, Optional<String> literal) {
        static Part other(String text, boolean matchesEmpty) {
            return new Part(text, Shape.OTHER, matchesEmpty, Optional.empty());
        }

        Part then(Part next) {
            return new Part(
                    text + next.text,
                    text.isEmpty() || (shape == Shape.CHARACTERS && next.shape == shape) ? next.shape : Shape.OTHER,
                    matchesEmpty && next.matchesEmpty,
                    literal.flatMap(start -> next.literal.map(start::concat)));
        }
    }

    PatternParser(Pattern compiled) {
        this.compiled = compiled;
        this.source = compiled.pattern();
    }

    PortablePattern parse() {
        String set = take(FLAGS).orElse("");
        flags = (set.contains("i") ? Pattern.CASE_INSENSITIVE : 0) | (set.contains("s") ? Pattern.DOTALL : 0);
        Part whole = alternatives();
        require(position == source.length() && groups == compiled.matcher("").groupCount());
        if (whole.matchesEmpty()) {
            traits.add(PortablePattern.Trait.MATCHES_EMPTY);
        }
        return new PortablePattern(whole.text(), groups, whole.literal(), Set.copyOf(traits));
    }

    private Part alternatives() {
        Part choices = sequence();
        while (source.startsWith("|", position)) {
            position++;
            Part next = sequence();
            choices = Part.other(choices.text() + "|" + next.text(), choices.matchesEmpty() || next.matchesEmpty());
        }
        return choices;
    }

    private Part sequence() {
        Part parts = new Part("", Shape.OTHER, true, Optional.of(""));
        while (position < source.length() && "|)".indexOf(source.charAt(position)) < 0) {
            parts = parts.then(repetition());
        }
        return parts;
    }

    /** The engines end a loop over nothing at different times, and Joni merges a repetition of a repetition. */
    private Part repetition() {
        int firstInner = groups + (source.startsWith("(?:", position) ? 1 : 2);
        Part atom = atom();
        Optional<String> found = take(QUANTIFIER);
        if (found.isEmpty()) {
            return atom;
        }
        String quantifier = found.get();
        require(!atom.matchesEmpty() && atom.shape() != Shape.REPETITION);
        if (groups >= firstInner && !quantifier.startsWith("?")) {
            traits.add(PortablePattern.Trait.UNSTEADY_GROUP);
        }
        // To Joni, a question mark after an exact count makes it optional.
        String written = quantifier.contains(",") ? quantifier : quantifier.replace("}?", "}");
        return new Part(
                atom.text() + written,
                Shape.REPETITION,
                OPTIONAL.matcher(quantifier).matches(),
                Optional.empty());
    }

    private Part atom() {
        if (source.startsWith("(", position)) {
            return group(take(GROUP).orElseThrow(IllegalArgumentException::new));
        }
        return take(ANCHOR).map(this::anchor).orElseGet(this::character);
    }

    private Part group(String opening) {
        boolean looks = opening.endsWith("=") || opening.endsWith("!");
        boolean captures = !looks && !opening.endsWith(":");
        groups += captures ? 1 : 0;
        int before = groups;
        Part inner = alternatives();
        position++;
        String text = (captures ? "(" : opening) + inner.text() + ")";
        if (looks) {
            require(groups == before && (!opening.contains("<") || inner.shape() == Shape.CHARACTERS));
            traits.add(PortablePattern.Trait.SEES_SURROGATES);
            return Part.other(text, true);
        }
        return new Part(text, captures ? Shape.OTHER : inner.shape(), inner.matchesEmpty(), Optional.empty());
    }

    private Part anchor(String anchor) {
        if (anchor.equalsIgnoreCase("\\b")) {
            traits.add(PortablePattern.Trait.WORD_BOUNDARY);
        }
        return Part.other(
                switch (anchor) {
                    case "^", "\\A" -> "\\A";
                    case "$", "\\Z" -> END;
                    // Joni can miss an empty match at \z after a wide character, and RE2J can see an end that is none.
                    case "\\z" -> "(?![\\s\\S])";
                    default -> "(?=" + anchor + ")";
                },
                true);
    }

    private Part character() {
        int start = position;
        if (source.startsWith("[", position)) {
            // Where a class ends is for Java to say: it may hold classes, and begin with a bracket.
            do {
                require(take(CLASS_PART).isPresent());
            } while (source.charAt(position - 1) != ']' || !compiles(source.substring(start, position)));
        } else {
            require(take(CHARACTER).isPresent());
        }
        CharacterSet set = CharacterSet.of(source.substring(start, position), flags);
        if (set.seesSurrogates()) {
            traits.add(PortablePattern.Trait.SEES_SURROGATES);
        }
        return new Part(set.text(), Shape.CHARACTERS, false, set.only());
    }

    private static boolean compiles(String pattern) {
        try {
            Pattern.compile(pattern);
            return true;
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    private Optional<String> take(Pattern token) {
        Matcher matcher = token.matcher(source).region(position, source.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(matcher.group());
    }

    private static void require(boolean known) {
        if (!known) {
            throw new IllegalArgumentException("Not known to mean the same");
        }
    }
}
