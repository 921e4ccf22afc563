package dev.roundhouse.e2e.bench.cache;

import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.spark.testing.Built;
import dev.roundhouse.spark.testing.SparkProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What caches cost a query that none of them serves. No statement plans and does nothing else, so a program does. */
final class Planning {
    private static final int CACHES = 100;
    private static final int PLANS_FOR_A_ROUND = 6;

    private Planning() {}

    private record Line(String query, double without, double with) {
        static Line parse(String text) {
            String[] fields = text.split(" ", -1);
            return new Line(fields[0], 1000 * Double.parseDouble(fields[1]), 1000 * Double.parseDouble(fields[2]));
        }

        double slowdown() {
            return with / without;
        }
    }

    static void measure(int rounds, Path file, Report report) throws IOException {
        Report.line("%nPlanning with no cache and with %d that do not serve, ms", CACHES);
        SparkProgram.run(
                "dev.roundhouse.spark.testing.ssb.PlanningProgram",
                List.of(Built.addon() + "/jars/*"),
                List.of(String.valueOf(CACHES), String.valueOf(PLANS_FOR_A_ROUND * rounds), file.toString()));
        List<Line> lines = Files.readAllLines(file).stream().map(Line::parse).toList();
        for (Line line : lines) {
            Report.line("%-6s %8.1f %8.1f %6.2f", line.query(), line.without(), line.with(), line.slowdown());
        }
        report.atMost("planningSlowdown", Report.geometricMean(lines, Line::slowdown), 1.1);
        report.put("planningMillis", Report.geometricMean(lines, Line::without));
    }
}
