package dev.roundhouse.e2e.bench.cache;

import dev.roundhouse.spark.testing.ssb.Flight;
import java.sql.SQLException;

/** Builds the four caches of one scale. */
final class Builds {
    private Builds() {}

    static void measure(Schema schema, String size, Report report) throws SQLException {
        Report.line("%nCaches of %s%n%-10s %9s %12s %8s", schema.name(), "cache", "build, s", "rows", "MB");
        double allSeconds = 0;
        long allBytes = 0;
        for (Flight flight : Flight.values()) {
            String show = "SHOW CACHES LIKE '%s.%s.%s'".formatted(Schema.CATALOG, schema.name(), flight.cacheName());
            // One that an earlier run has kept has no time.
            double seconds = schema.column(show, "name").isEmpty() ? schema.execute(flight.cache()) : Double.NaN;
            long bytes = Long.parseLong(schema.column(show, "bytes").getFirst());
            String rows = schema.column(show, "rows").getFirst();
            Report.line("%-10s %9.1f %12s %8.1f", flight.cacheName(), seconds, rows, bytes / 1e6);
            allSeconds += seconds;
            allBytes += bytes;
        }
        long sourceBytes = Long.parseLong(schema.column(
                        "SELECT sum(file_size_in_bytes) AS bytes FROM %s.%s.lineorder.files"
                                .formatted(Schema.CATALOG, schema.name()),
                        "bytes")
                .getFirst());
        report.put(size + "BuildSeconds", allSeconds);
        report.put(size + "CacheMegabytes", allBytes / 1e6);
        report.put(size + "LineorderMegabytes", sourceBytes / 1e6);
    }
}
