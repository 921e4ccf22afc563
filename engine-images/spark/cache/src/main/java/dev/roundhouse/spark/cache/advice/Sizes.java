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

/** The rows of a join, and about how many groups it has by some sets of keys. */
record Sizes(long rows, Map<Set<Term>, Long> groups) {
    private static final String DATA_EXCEPTION = "22";

    /** One pass over the join, which shuffles no groups. If an expression fails on some row, no grouping counts as smaller. */
    static Sizes of(SparkSession session, From from, List<Outline> aggregates) {
        try {
            return count(session, from, aggregates);
        } catch (Exception e) {
            if (aggregates.isEmpty() || !isCausedByData(e)) {
                throw e;
            }
        }
        // The queries' filters may have kept such rows from them. A cache has no filter, so its build would fail.
        return count(session, from, List.of());
    }

    long groupsOf(List<Term> keys) {
        return groups.getOrDefault(Set.copyOf(keys), rows);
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
        Map<Set<Term>, Long> groups = new HashMap<>();
        for (int set = 0; set < sets.size(); set++) {
            groups.put(sets.get(set), Math.min(rows, row.getLong(1 + set)));
        }
        return new Sizes(rows, groups);
    }

    private static boolean isCausedByData(Exception failure) {
        return Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof SparkThrowable error
                        && String.valueOf(error.getSqlState()).startsWith(DATA_EXCEPTION));
    }
}
