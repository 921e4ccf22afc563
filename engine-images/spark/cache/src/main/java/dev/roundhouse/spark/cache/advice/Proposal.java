package dev.roundhouse.spark.cache.advice;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.cache.model.Name;
import java.util.List;
import org.apache.spark.sql.catalyst.util.QuotingUtils;

/** A recommendation that has yet to be named. */
record Proposal(
        Draft draft, List<String> zOrder, String subject, long queries, long millis, double benefitMillis, long rows) {
    Recommendation named(Name name) {
        String ddl = "CACHE TABLE " + quoted(name.parts(), ".") + " USING parquet"
                + (zOrder.isEmpty() ? "" : "\nZORDER BY (" + quoted(zOrder, ", ") + ")")
                + "\nAS " + draft.sql();
        return new Recommendation(ddl, queries, millis / 1000.0, Math.round(benefitMillis) / 1000.0, rows);
    }

    private static String quoted(List<String> names, String between) {
        return names.stream().map(QuotingUtils::quoteIdentifier).collect(joining(between));
    }
}
