package dev.roundhouse.e2e.bench.dialect;

import com.google.common.io.Closer;
import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.e2e.support.Command;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Runs the benchmark's parts. */
public final class Parts {
    /** Trino's times keep falling for about seven passes, as its JVM compiles. */
    private static final int WARM_UPS = 8;

    private final Options options;
    private final Report report;
    private final Stack stack;

    private Parts(Options options, Report report, Stack stack) {
        this.options = options;
        this.report = report;
        this.stack = stack;
    }

    /** Returns the number of queries with a wrong answer. */
    public static long run(Options options, Report report) throws IOException, SQLException {
        long wrong = 0;
        List<Suite> suites = Stream.of(Suite.values())
                .filter(suite -> options.parts().contains(suite.key()))
                .toList();
        if (!suites.isEmpty()) {
            try (Closer closer = Closer.create()) {
                Parts parts =
                        new Parts(options, report, Stack.start(Command.ROOT.resolve("target/bench/lake"), closer));
                for (Suite suite : suites) {
                    wrong += parts.run(suite);
                }
            }
        }
        if (options.parts().contains(Options.GOLDEN)) {
            wrong += Golden.run(report);
        }
        report.put("wrongAnswers", wrong);
        return wrong;
    }

    private long run(Suite suite) throws IOException, SQLException {
        List<Query> queries = suite.queries().stream()
                .filter(query -> options.queries().matcher(query.name()).matches())
                .toList();
        if (queries.isEmpty()) {
            Report.line("No query of %s has such a name", suite.key());
            return 0;
        }
        String schema = Tables.prepare(stack, suite, options.scale(suite));
        try (Connection spark = stack.connect(schema, "spark");
                Connection auto = stack.connect(schema, "auto")) {
            List<Trial> trials = queries.stream()
                    .map(query -> new Trial(query, stack, spark, auto))
                    .toList();
            Report.line("%nComparing the answers in %s", schema);
            for (Trial trial : trials) {
                trial.run(true);
                trial.print();
            }
            if (suite == Suite.TPCH && options.rounds() > 0) {
                time(trials);
            }
            count(suite, trials);
            return trials.stream().filter(Trial::isWrong).count();
        }
    }

    /** The comparison was the first warm-up. */
    private void time(List<Trial> trials) throws SQLException {
        for (int pass = 1; pass < WARM_UPS + options.rounds(); pass++) {
            if (pass == WARM_UPS) {
                trials.forEach(Trial::forgetTimes);
            }
            for (int index = 0; index < trials.size(); index++) {
                trials.get(index).run((pass + index) % 2 == 0);
            }
            Report.line(
                    "%s: spark %.2f s, auto %.2f s",
                    pass < WARM_UPS ? "Warming up" : "Timing",
                    Report.geometricMean(trials, Trial::lastSparkSeconds),
                    Report.geometricMean(trials, Trial::lastAutoSeconds));
        }
        for (Trial trial : trials) {
            trial.print();
            report.detail(trial.name() + "SparkSeconds", trial.sparkSeconds());
            report.detail(trial.name() + "AutoSeconds", trial.autoSeconds());
        }
        double spark = Report.geometricMean(trials, Trial::sparkSeconds);
        double auto = Report.geometricMean(trials, Trial::autoSeconds);
        report.put("sparkSeconds", spark);
        report.put("autoSeconds", auto);
        report.atLeast("speedup", spark / auto, 2);
    }

    private void count(Suite suite, List<Trial> trials) {
        String key = suite.key();
        report.put(key + "Scale", options.scale(suite));
        report.put(key + "Queries", trials.size());
        report.atLeast(
                key + "OnTrino", trials.stream().filter(Trial::ranOnTrino).count(), suite.leastOnTrino());
        report.atLeast(
                key + "WithRows", trials.stream().filter(Trial::hasRows).count(), Math.ceilDiv(trials.size() * 9, 10));
        report.put(key + "WrongAnswers", trials.stream().filter(Trial::isWrong).count());
    }
}
