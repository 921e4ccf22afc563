package dev.roundhouse.e2e.bench.dialect;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

record Query(String name, String sql) {
    private static final Pattern LIMIT = Pattern.compile("(?i)\\sLIMIT\\s+\\d+\\s*\\z");
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\bORDER\\s+BY\\b");

    /** Without its LIMIT, and with its ties broken by all columns in this direction. */
    String totallyOrdered(int columns, String direction) {
        String unlimited = LIMIT.matcher(sql).replaceFirst("");
        return IntStream.rangeClosed(1, columns)
                .mapToObj(position -> position + " " + direction)
                .collect(joining(", ", unlimited + (isOrdered() ? "\n, " : "\nORDER BY "), ""));
    }

    /** One in a subquery or a window is followed by a bracket that it did not open. */
    private boolean isOrdered() {
        return ORDER_BY.matcher(sql)
                .results()
                .map(found -> sql.substring(found.end()))
                .anyMatch(rest ->
                        CharMatcher.is('(').countIn(rest) == CharMatcher.is(')').countIn(rest));
    }
}
