package dev.roundhouse.e2e.bench.cache;

import static com.google.common.base.Preconditions.checkState;

import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.spark.testing.ssb.Flight;
import dev.roundhouse.spark.testing.ssb.SsbQuery;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Changes one month of fifty, and compares the refresh that follows with a full build of the same cache. */
final class Refreshes {
    private static final int MONTHS = 50;
    private static final List<Integer> CHANGED_MONTHS = List.of(199206, 199402, 199510);

    private Refreshes() {}

    static void measure(Schema schema, Report report) throws SQLException {
        Report.line("%nRefreshing one month of %d in %s", MONTHS, schema.name());
        schema.execute("DROP CACHE IF EXISTS monthly");
        schema.execute("""
                CREATE OR REPLACE TABLE months USING iceberg PARTITIONED BY (truncate(100, lo_orderdate))
                AS SELECT * FROM lineorder WHERE lo_orderdate < 19960301""");
        schema.execute("CACHE TABLE monthly USING parquet PARTITIONED BY (d_yearmonthnum) AS "
                + Flight.BRANDS.sumBy("months", "d_yearmonthnum, p_category, p_brand1, s_region"));
        SsbQuery check = new SsbQuery("the sum by month", Flight.BRANDS.sumBy("months", "d_yearmonthnum"));

        List<Double> partial = new ArrayList<>();
        List<Double> full = new ArrayList<>();
        for (int month : CHANGED_MONTHS) {
            schema.execute("INSERT INTO months SELECT * FROM months WHERE lo_orderdate = " + month + "15");
            checkState(!schema.hits(check), "The cache is used after its source has changed");
            partial.add(schema.execute("REFRESH CACHE monthly"));
            schema.requireHit(check);
            int months = schema.run(check, true).cached().rows().size();
            checkState(months == MONTHS, "The cache has %s months", months);
            full.add(schema.execute("REFRESH CACHE monthly FULL"));
            Report.line("%d: %.2f s, and %.2f s in full", month, partial.getLast(), full.getLast());
        }
        schema.execute("DROP CACHE monthly");
        report.atMost("refreshShare", Report.median(partial) / Report.median(full), 0.2);
        report.put("refreshSeconds", Report.median(partial));
        report.put("fullRefreshSeconds", Report.median(full));
    }
}
