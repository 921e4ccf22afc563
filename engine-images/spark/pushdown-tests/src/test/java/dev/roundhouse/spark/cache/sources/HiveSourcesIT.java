package dev.roundhouse.spark.cache.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.CacheExtensions;
import dev.roundhouse.spark.testing.Daemon;
import dev.roundhouse.spark.testing.SparkProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiveSourcesIT {
    @Test
    void cachesFollowHiveTablesInASparkWithoutIceberg(@TempDir Path folder) throws IOException {
        SparkProgram.run(
                HiveProgram.class.getName(),
                List.of(
                        Daemon.origin(HiveProgram.class),
                        Daemon.origin(CacheExtensions.class),
                        Daemon.origin(Assertions.class)),
                List.of(folder.toString()));
        assertThat(Files.readAllLines(folder.resolve("checked"))).hasSize(HiveProgram.TABLES.size());
    }
}
