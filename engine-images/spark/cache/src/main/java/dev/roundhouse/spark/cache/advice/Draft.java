package dev.roundhouse.spark.cache.advice;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.catalyst.util.QuotingUtils.quoteIdentifier;

import dev.roundhouse.spark.cache.advice.Outline.Condition;
import dev.roundhouse.spark.cache.advice.Outline.From;
import dev.roundhouse.spark.cache.advice.Outline.Term;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A query over one join, to be cached or only asked about.
 *
 * @param groupings none if it does not aggregate
 */
record Draft(From from, List<Term> columns, List<String> filters, List<List<Term>> groupings) {
    static Draft aggregate(List<Outline> outlines, List<List<Term>> groupings) {
        List<Term> columns = Stream.concat(
                        groupings.stream().flatMap(List::stream), all(outlines, Outline::measures).stream())
                .distinct()
                .toList();
        return new Draft(outlines.get(0).from(), columns, List.of(), groupings);
    }

    static Draft join(List<Outline> outlines) {
        return new Draft(outlines.get(0).from(), all(outlines, Outline::columns), List.of(), List.of());
    }

    /** Stands for all queries of the outline: no cache's own filter follows from its filters. */
    static Draft probe(Outline outline) {
        List<Outline> one = List.of(outline);
        Draft plain = outline.aggregated() ? aggregate(one, List.of(outline.grouped())) : join(one);
        List<String> filters = outline.filtered().stream()
                .map(term -> "size(array(" + term.sql() + ", NULL)) = 0")
                .toList();
        return new Draft(plain.from, plain.columns, filters, plain.groupings);
    }

    static List<Term> all(List<Outline> outlines, Function<Outline, List<Term>> part) {
        return outlines.stream().map(part).flatMap(List::stream).distinct().toList();
    }

    static String list(Collection<Term> terms) {
        return terms.stream().map(Term::sql).collect(joining(", "));
    }

    Map<Term, String> names() {
        Names free = new Names();
        Map<Term, String> names = new LinkedHashMap<>();
        columns.forEach(column -> names.put(column, free.next(column.name())));
        return names;
    }

    String sql() {
        String select = names().entrySet().stream()
                .map(column -> column.getKey().sql() + " AS " + quoteIdentifier(column.getValue()))
                .collect(joining(",\n  "));
        String tables = from.sources().stream()
                .map(source -> source.table().sql() + " AS " + quoteIdentifier(source.alias()))
                .collect(joining(", "));
        String where = Stream.concat(from.conditions().stream().map(Condition::sql), filters.stream())
                .collect(joining("\n  AND "));
        return "SELECT " + select + "\nFROM " + tables + (where.isEmpty() ? "" : "\nWHERE " + where) + groupBy();
    }

    private String groupBy() {
        if (groupings.stream().allMatch(List::isEmpty)) {
            return "";
        }
        return groupings.size() == 1
                ? "\nGROUP BY " + list(groupings.get(0))
                : groupings.stream()
                        .map(keys -> "(" + list(keys) + ")")
                        .collect(joining(",\n  ", "\nGROUP BY GROUPING SETS (\n  ", ")"));
    }
}
