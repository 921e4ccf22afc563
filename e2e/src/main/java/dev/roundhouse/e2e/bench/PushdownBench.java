package dev.roundhouse.e2e.bench;

import dev.roundhouse.e2e.bench.pushdown.AgainstDuckDb;
import dev.roundhouse.e2e.bench.pushdown.AgainstSpark;
import dev.roundhouse.e2e.bench.pushdown.Link;
import dev.roundhouse.e2e.bench.pushdown.Options;
import dev.roundhouse.e2e.bench.pushdown.Part;
import dev.roundhouse.e2e.bench.pushdown.Report;
import dev.roundhouse.e2e.support.Command;
import dev.roundhouse.spark.testing.tpch.TpchData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** Measures pushdown against stock Spark and DuckDB, and fails if an answer differs. e2e/bench-pushdown starts it. */
public final class PushdownBench {
    private PushdownBench() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Options options = CommandLine.parse(arguments, Options::parse);
        Path file = Command.ROOT.resolve("target/bench/pushdown.json");
        if (options.standard()) {
            Files.deleteIfExists(file);
        }
        Report report = run(options);
        System.out.print(report.summary());
        if (options.standard()) {
            JsonFile.write(file, report.numbers());
        }
    }

    private static Report run(Options options) throws IOException, SQLException {
        TpchData data = TpchData.kept(Command.ROOT, options.scale());
        Report report = new Report(options.scale());
        try (Link link = new Link()) {
            for (String format : options.formatsInUse()) {
                data.generateIfMissing(format);
            }
            if (options.parts().stream().anyMatch(part -> part != Part.DUCKDB)) {
                AgainstSpark.run(options, data, link, report);
            }
            if (options.parts().contains(Part.DUCKDB)) {
                AgainstDuckDb.run(data, report);
            }
        }
        return report;
    }
}
