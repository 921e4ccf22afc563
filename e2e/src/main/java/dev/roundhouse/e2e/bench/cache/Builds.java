package dev.roundhouse.e2e.bench.cache;

import dev.roundhouse.e2e.bench.report.Report;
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
            String name = "%s.%s.%s".formatted(Schema.CATALOG, schema.name(), flight.cacheName());
            boolean kept = schema.column("SHOW CACHES", "name").contains(name);
            double seconds = kept ? Double.NaN : schema.execute(flight.cache());
            long bytes = describe(schema, name, "bytes");
            long rows = describe(schema, name, "rows");
            Report.line("%-10s %9.1f %12d %8.1f", flight.cacheName(), seconds, rows, bytes / 1e6);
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

    private static long describe(Schema schema, String cache, String item) throws SQLException {
        String sql = "DESCRIBE CACHE " + cache;
        return Long.parseLong(
                schema.column(sql, "value").get(schema.column(sql, "item").indexOf(item)));
    }
}
