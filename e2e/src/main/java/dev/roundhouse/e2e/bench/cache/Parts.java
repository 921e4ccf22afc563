package dev.roundhouse.e2e.bench.cache;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.spark.testing.Folders;
import dev.roundhouse.spark.testing.SparkLaunch;
import dev.roundhouse.spark.testing.SparkProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Runs the benchmark's parts, one driver at a time. */
public final class Parts {
    private final Options options;
    private final Path scratch;
    private final Path folder;
    private final Report report = new Report();

    private Parts(Options options, Path scratch) {
        this.options = options;
        this.scratch = scratch;
        this.folder = options.keep().orElse(scratch);
    }

    public static Report run(Options options) throws IOException, SQLException {
        Path scratch = Folders.create("roundhouse-ssb-");
        try {
            return new Parts(options, scratch).run();
        } finally {
            Folders.delete(scratch);
        }
    }

    private Report run() throws IOException, SQLException {
        report.put("smallerScale", options.smaller().scale());
        report.put("largerScale", options.larger().scale());
        if (options.parts().contains("queries") || options.parts().contains("refresh")) {
            queriesAndRefresh();
        }
        if (options.parts().contains("advice")) {
            // A driver and a location of its own, so that it starts without caches or history.
            try (SparkProcess driver = driver(scratch.resolve("advised"));
                    Schema smaller = Schema.open(driver, options.smaller())) {
                Advice.measure(smaller, report);
            }
        }
        if (options.parts().contains("planning")) {
            Planning.measure(options.rounds(), scratch.resolve("planning.txt"), report);
        }
        return report;
    }

    private void queriesAndRefresh() throws IOException, SQLException {
        try (SparkProcess driver = driver(folder.resolve("caches"));
                Schema smaller = Schema.open(driver, options.smaller());
                Schema larger = Schema.open(driver, options.larger())) {
            if (options.parts().contains("queries")) {
                Builds.measure(smaller, "smaller", report);
                Builds.measure(larger, "larger", report);
                new Queries(options, smaller, larger).measure(report);
            }
            if (options.parts().contains("refresh")) {
                Refreshes.measure(larger, report);
            }
        }
    }

    private SparkProcess driver(Path caches) {
        return SparkProcess.builder()
                .fullSpeed()
                .master("local[2]")
                .heap("4g")
                .property("spark.sql.shuffle.partitions", "4")
                .property("spark.sql.cache.location", caches.toUri().toString())
                .settings(new SparkSettings(
                        1,
                        List.of(SparkLaunch.icebergCatalog(Schema.CATALOG, folder.resolve("lake"))),
                        List.of(),
                        SqlSpec.DEFAULT,
                        false,
                        AuditSettings.NONE))
                .start();
    }
}
