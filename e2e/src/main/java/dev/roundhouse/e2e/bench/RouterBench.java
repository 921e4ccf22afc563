package dev.roundhouse.e2e.bench;

import dev.roundhouse.e2e.bench.router.Contender;
import dev.roundhouse.e2e.bench.router.Figures;
import dev.roundhouse.e2e.bench.router.Options;
import dev.roundhouse.e2e.bench.router.Report;
import dev.roundhouse.e2e.bench.router.Trials;
import dev.roundhouse.e2e.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** Measures the router, trino-gateway and nginx in turn, before one stub of a coordinator. e2e/bench-router starts it. */
public final class RouterBench {
    private RouterBench() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Options options = CommandLine.parse(arguments, Options::parse);
        Path file = Command.ROOT.resolve("target/bench/router.json");
        if (options.standard()) {
            Files.deleteIfExists(file);
        }
        Map<Contender, Figures> results = new EnumMap<>(Contender.class);
        try (Trials trials = Trials.start(options)) {
            for (Contender contender : options.contenders()) {
                results.put(contender, trials.measure(contender));
            }
        }
        Report report = new Report(results);
        System.out.print(report.table());
        if (options.standard()) {
            JsonFile.write(file, report.numbers());
        }
    }
}
