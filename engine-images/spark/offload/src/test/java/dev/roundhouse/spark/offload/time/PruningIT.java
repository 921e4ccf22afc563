package dev.roundhouse.spark.offload.time;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.SharedLake;
import dev.roundhouse.spark.offload.Trino;
import dev.roundhouse.spark.offload.client.Translation;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The file of an early partition is gone, so a query succeeds only if it skips that partition. */
class PruningIT {
    @BeforeAll
    static void createTable() throws IOException {
        Engines.onLake()
                .given(
                        "CREATE SCHEMA lake.clocks",
                        "CREATE TABLE lake.clocks.events PARTITIONED BY (days(seen)) AS SELECT TIMESTAMP '2024-03-01 00:00:00Z' AS seen");
        Table table = SharedLake.ICEBERG.loadTable(TableIdentifier.of("clocks", "events"));
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
            tasks.forEach(task -> table.io().deleteFile(task.file().location()));
        }
        Engines.onLake()
                .given(
                        "INSERT INTO lake.clocks.events SELECT timestampadd(HOUR, id, TIMESTAMP '2024-03-08 00:00:00Z') FROM range(120)");
    }

    @Test
    void theMissingFileIsNoticed() {
        Translation all = Engines.onLake().translate("SELECT seen FROM lake.clocks.events");
        assertThatThrownBy(() -> SharedLake.trino().run(all)).isInstanceOf(Trino.Failure.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/Los_Angeles", "+14:00"})
    void comparisonsWithConstantsSkipFiles(String zone) {
        Engines.onLake()
                .given("SET TIME ZONE '" + zone + "'")
                .agree(Stream.of(
                                "seen >= CAST('2024-03-09' AS DATE) + INTERVAL 36 HOURS",
                                "seen > to_timestamp('09.03.2024', 'dd.MM.yyyy') + INTERVAL 1 DAY",
                                "date(seen) = '2024-03-10'",
                                "seen >= '2024-03-08' AND date_trunc('DAY', seen) <= '2024-03-10'",
                                "date(seen) > date_sub(DATE '2024-03-11', 1)",
                                "to_date(seen) BETWEEN '2024-03-09' AND '2024-03-10'")
                        .map(condition -> "SELECT seen FROM lake.clocks.events WHERE " + condition)
                        .toArray(String[]::new));
    }
}
