package dev.roundhouse.spark.cache.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.roundhouse.spark.cache.model.Table;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a query asks of one join, without its constants. Queries that differ only in those, or in the order of their
 * tables and columns, have equal outlines.
 *
 * @param aggregated whether {@code grouped} and {@code measures} tell all that it wants of the rows that it filters
 * @param columns all that it reads, but for those that it only joins by
 */
record Outline(
        From from,
        List<Term> filtered,
        boolean aggregated,
        List<Term> grouped,
        List<Term> measures,
        List<Term> columns) {
    record From(List<Source> sources, List<Condition> conditions) {}

    record Source(Table table, String alias) {}

    /** An equality between the sources with these aliases. */
    record Condition(String sql, List<String> aliases) {}

    /** An expression over the sources' aliases, and a name that would suit it. */
    record Term(String sql, String name) {}

    String key() {
        return Hashing.sha256().hashString(toString(), UTF_8).toString().substring(0, 20);
    }

    /** What a cache must group by to serve it with any constants. */
    List<Term> keys() {
        return Stream.concat(grouped.stream(), filtered.stream()).distinct().toList();
    }
}
