package dev.roundhouse.e2e.bench;

import dev.roundhouse.e2e.bench.dialect.Options;
import dev.roundhouse.e2e.bench.dialect.Parts;
import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.e2e.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** Runs Spark SQL with and without offload to Trino, and fails on a wrong answer. */
public final class DialectBench {
    private DialectBench() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Options options = CommandLine.parse(arguments, Options::parse);
        Path file = Command.ROOT.resolve("target/bench/dialect.json");
        if (arguments.length == 0) {
            Files.deleteIfExists(file);
        }
        Report report = new Report();
        long wrongAnswers = Parts.run(options, report);
        System.out.print(report.summary());
        if (arguments.length == 0) {
            JsonFile.write(file, report.numbers());
        }
        System.exit(wrongAnswers == 0 ? 0 : 1);
    }
}
