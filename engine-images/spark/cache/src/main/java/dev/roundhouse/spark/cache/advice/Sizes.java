package dev.roundhouse.spark.cache.advice;

import com.google.common.base.Throwables;
import dev.roundhouse.spark.cache.advice.Outline.From;
import dev.roundhouse.spark.cache.advice.Outline.Term;
import dev.roundhouse.spark.cache.plan.Analysis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;

/** The rows of a join, and about how many groups it has by the keys of some outlines. */
record Sizes(long rows, Map<Outline, Long> groups) {
    private static final String DATA_EXCEPTION = "22";

    /**
     * One pass over the join, unless an expression fails on a row that its query's filter kept from it. A build would fail
     * too, so that outline's grouping is given as many rows as the join, and a join that fails is given none.
     */
    static Sizes of(SparkSession session, From from, List<Outline> aggregates) {
        try {
            return count(session, from, aggregates);
        } catch (Exception e) {
            if (!isCausedByData(e)) {
                throw e;
            }
        }
        int size = aggregates.size();
        if (size < 2) {
            return size == 0 ? new Sizes(0, Map.of()) : of(session, from, List.of());
        }
        Sizes first = of(session, from, aggregates.subList(0, size / 2));
        Map<Outline, Long> groups = new HashMap<>(first.groups);
        if (first.rows > 0) {
            groups.putAll(of(session, from, aggregates.subList(size / 2, size)).groups);
        }
        return new Sizes(first.rows, groups);
    }

    long groupsOf(Outline outline) {
        return groups.getOrDefault(outline, rows);
    }

    long groupsOf(List<Term> keys) {
        return groups.keySet().stream()
                .filter(outline -> Set.copyOf(outline.keys()).equals(Set.copyOf(keys)))
                .mapToLong(this::groupsOf)
                .max()
                .orElse(rows);
    }

    private static Sizes count(SparkSession session, From from, List<Outline> aggregates) {
        List<Set<Term>> sets = aggregates.stream()
                .map(outline -> Set.copyOf(outline.keys()))
                .distinct()
                .toList();
        List<Term> columns = new ArrayList<>(List.of(new Term("count(*)", "rows")));
        for (Set<Term> keys : sets) {
            String count = keys.isEmpty() ? "1L" : "approx_count_distinct(xxhash64(" + Draft.list(keys) + "))";
            columns.add(new Term(count, "groups"));
        }
        // Only to see whether they fail. Those that sort or shuffle would cost as much as a build.
        columns.addAll(Draft.all(aggregates, Outline::measures).stream()
                .filter(measure -> measure.sql().matches("(?s)(sum|avg|min|max|count)\\((?!DISTINCT).*"))
                .toList());
        String sql = new Draft(from, columns, List.of(), List.of()).sql();
        Row row = Analysis.sessionFor(session, Analysis.capture(session, sql))
                .sql(sql)
                .head();
        long rows = row.getLong(0);
        Map<Outline, Long> groups = new HashMap<>();
        for (Outline outline : aggregates) {
            groups.put(outline, Math.min(rows, row.getLong(1 + sets.indexOf(Set.copyOf(outline.keys())))));
        }
        return new Sizes(rows, groups);
    }

    private static boolean isCausedByData(Exception failure) {
        return Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof SparkThrowable error
                        && String.valueOf(error.getSqlState()).startsWith(DATA_EXCEPTION));
    }
}
