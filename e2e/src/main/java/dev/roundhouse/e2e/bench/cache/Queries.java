package dev.roundhouse.e2e.bench.cache;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.spark.testing.ssb.Constants;
import dev.roundhouse.spark.testing.ssb.SsbQuery;
import dev.roundhouse.spark.testing.tpch.Answer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Runs every statement with and without rewriting, so both sides are equally warm. No two timed statements have the same
 * constants, not even across scales: the second would find its generated code compiled.
 */
final class Queries {
    private static final int WARM_UPS_FOR_A_ROUND = 3;
    private static final int MOST_DRAWS = 50;

    private final Options options;
    private final Schema smaller;
    private final Schema larger;
    private final Constants constants = new Constants(1);
    private final ListMultimap<Cell, Run> timed = ArrayListMultimap.create();

    private record Cell(Schema schema, String query) {}

    private record Run(SsbQuery query, Schema.Pair pair) {}

    Queries(Options options, Schema smaller, Schema larger) {
        this.options = options;
        this.smaller = smaller;
        this.larger = larger;
    }

    void measure(Report report) throws IOException, SQLException {
        List<SsbQuery> queries = SsbQuery.all();
        Report.line("%nChecking the queries as written");
        for (Schema schema : List.of(smaller, larger)) {
            for (SsbQuery query : queries) {
                schema.requireHit(query);
                checkState(isUsable(schema.run(query, true)), "%s has no rows", schema.describe(query));
            }
        }
        Report.line("Warming up");
        for (int round = 0; round < WARM_UPS_FOR_A_ROUND * options.rounds(); round++) {
            for (SsbQuery query : queries) {
                smaller.run(constants.change(query), round % 2 == 0);
            }
        }
        Report.line("Measuring");
        for (int round = 0; round < options.rounds(); round++) {
            for (int number = 0; number < queries.size(); number++) {
                boolean even = (round + number) % 2 == 0;
                for (Schema schema : even ? List.of(smaller, larger) : List.of(larger, smaller)) {
                    SsbQuery query = queries.get(number);
                    timed.put(new Cell(schema, query.name()), draw(schema, query, (round + number) % 4 < 2));
                }
            }
        }
        for (Cell cell : timed.keySet()) {
            for (Run run : timed.get(cell)) {
                cell.schema().requireHit(run.query());
            }
        }
        report(queries, report);
    }

    private Run draw(Schema schema, SsbQuery written, boolean cachedFirst) throws SQLException {
        for (int draw = 0; draw < MOST_DRAWS; draw++) {
            SsbQuery query = constants.change(written);
            Schema.Pair pair = schema.run(query, cachedFirst);
            if (isUsable(pair)) {
                return new Run(query, pair);
            }
        }
        throw new IllegalStateException(schema.describe(written) + " has no rows with other constants");
    }

    private boolean isUsable(Schema.Pair pair) {
        return !pair.isEmpty() || !options.needsRows();
    }

    private void report(List<SsbQuery> queries, Report report) {
        Report.line("%n%-6s %21s %21s", "", smaller.name() + ", ms", larger.name() + ", ms");
        Report.line(
                "%-6s %10s %10s %10s %10s %9s %7s",
                "query", "sources", "cached", "sources", "cached", "speed-up", "growth");
        List<Line> lines = new ArrayList<>();
        for (SsbQuery query : queries) {
            Line line = new Line(
                    millis(smaller, query, Schema.Pair::plain),
                    millis(smaller, query, Schema.Pair::cached),
                    millis(larger, query, Schema.Pair::plain),
                    millis(larger, query, Schema.Pair::cached));
            line.print(query.name());
            lines.add(line);
            report.detail("q" + query.name() + "SourcesMillis", line.largerPlain());
            report.detail("q" + query.name() + "CachedMillis", line.largerCached());
        }
        Line mean = new Line(
                Report.geometricMean(lines, Line::smallerPlain),
                Report.geometricMean(lines, Line::smallerCached),
                Report.geometricMean(lines, Line::largerPlain),
                Report.geometricMean(lines, Line::largerCached));
        mean.print("mean");
        report.put("hits", lines.size());
        report.atLeast("speedup", mean.speedUp(), 20);
        report.atMost("growth", mean.growth(), 1.5);
        report.put("sourcesMillis", mean.largerPlain());
        report.put("cachedMillis", mean.largerCached());
    }

    private double millis(Schema schema, SsbQuery query, Function<Schema.Pair, Answer> side) {
        return Report.median(timed.get(new Cell(schema, query.name())).stream()
                .map(run -> 1000 * side.apply(run.pair()).seconds())
                .toList());
    }

    private record Line(double smallerPlain, double smallerCached, double largerPlain, double largerCached) {
        double speedUp() {
            return largerPlain / largerCached;
        }

        double growth() {
            return largerCached / smallerCached;
        }

        void print(String name) {
            Report.line(
                    "%-6s %10.0f %10.0f %10.0f %10.0f %9.1f %7.2f",
                    name, smallerPlain, smallerCached, largerPlain, largerCached, speedUp(), growth());
        }
    }
}
