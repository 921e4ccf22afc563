package dev.roundhouse.spark.offload.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a pattern for one character matches, as ranges. Java's own matcher is asked wherever the answer can change, so
 * classes, their intersections and ignored case need no second reading here.
 *
 * @param edges ascending. A range begins at each even index, and ends before the next
 */
record CharacterSet(List<Integer> edges) {
    /** No other escape that the parser lets through names a character beyond U+00FF, but for two line ends. */
    private static final Pattern NUMBERED = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|x\\{(\\p{XDigit}+)})");

    private static final String LINE_ENDS = "\u2028\u2029";
    private static final int END = Character.MAX_CODE_POINT + 1;

    static CharacterSet of(String atom, int flags) {
        int[] named = IntStream.concat(
                        (atom + LINE_ENDS).codePoints(),
                        NUMBERED.matcher(atom)
                                .results()
                                .mapToInt(found -> Integer.parseInt(found.group(found.group(1) == null ? 2 : 1), 16)))
                .toArray();
        if (IntStream.of(named).anyMatch(CharacterSet::isSurrogate)) {
            throw new IllegalArgumentException("Half of a character");
        }
        Matcher matcher = Pattern.compile(atom, flags).matcher("");
        List<Integer> edges = new ArrayList<>();
        IntStream.concat(
                        IntStream.rangeClosed(0, 0x100),
                        IntStream.of(named).flatMap(point -> IntStream.of(point, point + 1)))
                .filter(point -> point < END)
                .sorted()
                .forEachOrdered(point -> {
                    if (matcher.reset(Character.toString(point)).matches() == (edges.size() % 2 == 0)) {
                        edges.add(point);
                    }
                });
        if (edges.isEmpty() || edges.stream().anyMatch(edge -> isSurrogate(edge) || isSurrogate(edge - 1))) {
            throw new IllegalArgumentException("No character, or a range that ends among the surrogates");
        }
        return new CharacterSet(edges);
    }

    Optional<String> only() {
        return edges.size() == 2 && edges.get(1) == edges.get(0) + 1
                ? Optional.of(Character.toString(edges.get(0)))
                : Optional.empty();
    }

    /** Whether it holds surrogates, but not every character that two of them make. */
    boolean seesSurrogates() {
        long below =
                edges.stream().filter(edge -> edge < Character.MIN_SURROGATE).count();
        return below % 2 == 1 && below < edges.size();
    }

    String text() {
        if (only().isPresent()) {
            return escaped(edges.get(0));
        }
        if (edges.equals(List.of(0))) {
            return "[\\s\\S]";
        }
        if (edges.size() % 2 == 0) {
            return "[" + ranges(edges) + "]";
        }
        List<Integer> others = edges.get(0) == 0
                ? edges.subList(1, edges.size())
                : Stream.concat(Stream.of(0), edges.stream()).toList();
        return "[^" + ranges(others) + "]";
    }

    private static String ranges(List<Integer> edges) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < edges.size(); index += 2) {
            int first = edges.get(index);
            int last = edges.get(index + 1) - 1;
            text.append(escaped(first)).append(first == last ? "" : "-" + escaped(last));
        }
        return text.toString();
    }

    private static String escaped(int point) {
        return ("\\.[]{}()*+?^$|-&".indexOf(point) < 0 ? "" : "\\") + Character.toString(point);
    }

    private static boolean isSurrogate(int point) {
        return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
    }
}
