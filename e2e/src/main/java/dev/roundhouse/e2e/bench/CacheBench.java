package dev.roundhouse.e2e.bench;

import dev.roundhouse.e2e.bench.cache.Options;
import dev.roundhouse.e2e.bench.cache.Parts;
import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.e2e.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** Runs the Star Schema Benchmark with and without the relational cache, and fails on a wrong answer or a miss. */
public final class CacheBench {
    private CacheBench() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Options options = CommandLine.parse(arguments, Options::parse);
        Path file = Command.ROOT.resolve("target/bench/cache.json");
        if (arguments.length == 0) {
            Files.deleteIfExists(file);
        }
        Report report = Parts.run(options);
        System.out.print(report.summary());
        if (arguments.length == 0) {
            JsonFile.write(file, report.numbers());
        }
    }
}
