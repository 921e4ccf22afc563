package dev.roundhouse.e2e.bench.cache;

import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.spark.testing.ssb.SsbQuery;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Gives a driver the 13 queries as its history, builds what it recommends, and counts the queries that this serves. */
final class Advice {
    private Advice() {}

    static void measure(Schema schema, Report report) throws IOException, SQLException {
        Report.line("%nRecommended for %s", schema.name());
        List<SsbQuery> queries = SsbQuery.all();
        for (SsbQuery query : queries) {
            schema.execute(query.sql());
        }
        List<String> statements = schema.column("RECOMMEND CACHES", "ddl");
        for (String statement : statements) {
            Report.line("%s", statement);
            schema.execute(statement);
        }
        int served = 0;
        for (SsbQuery query : queries) {
            schema.run(query, true);
            if (schema.hits(query)) {
                served++;
            } else {
                Report.line("Not served: %s", query.name());
            }
        }
        report.put("recommendedCaches", statements.size());
        report.atLeast("recommendedHits", served, queries.size());
    }
}
