package dev.roundhouse.spark.cache;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.pushdown.fixture.TestingSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes that no Spark hears of. */
class OutsideWritesIT {
    private static final int ROWS = 20;

    private final Lakehouse lake = new Lakehouse();
    private final Path folder = TestingSpark.path("outside-" + lake.schema);
    private String query;

    @ParameterizedTest
    @ValueSource(strings = {"table", "partitioned table", "path"})
    void seesFilesThatAreAddedReplacedAndRemoved(String kind) throws Throwable {
        SparkSession session = lake.session();
        Path leaf = Files.createDirectories(kind.equals("partitioned table") ? folder.resolve("part=1") : folder);
        Files.copy(file(100), leaf.resolve("first.parquet"));
        if (!kind.equals("path")) {
            session.sql("CREATE TABLE sales USING parquet LOCATION '" + folder + "'");
        }
        if (kind.equals("partitioned table")) {
            session.sql("REPAIR TABLE sales");
        }
        cache(kind.equals("path") ? "parquet.`" + folder + "`" : "sales");
        Path second = leaf.resolve("second.parquet");
        Path sameSize = file(300);

        changes(() -> Files.copy(file(200), second));
        assertThat(sameSize).hasSize(Files.size(second));
        changes(() -> Files.copy(sameSize, second, REPLACE_EXISTING));
        changes(() -> Files.delete(leaf.resolve("first.parquet")));
    }

    @Test
    void seesCommitsOfIcebergsJavaApi() throws Throwable {
        lake.session().sql("CREATE TABLE " + lake.iceberg("sales") + " USING iceberg AS " + rows(100));
        Table table = new HadoopTables(new Configuration())
                .load(TestingSpark.path("lake/" + lake.schema + "/sales").toString());
        table.updateProperties()
                .set(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(table.schema())))
                .commit();
        cache(lake.iceberg("sales"));
        DataFile added = dataFile(table, 200);
        DataFile replacement = dataFile(table, 300);

        changes(() -> table.newAppend().appendFile(added).commit());
        long withAdded = table.currentSnapshot().snapshotId();
        changes(() ->
                table.newOverwrite().deleteFile(added).addFile(replacement).commit());
        changes(() -> table.newDelete().deleteFile(replacement).commit());
        changes(() -> table.manageSnapshots().rollbackTo(withAdded).commit());
        // The snapshot stays, and so do the columns' names and types.
        changes(() -> {
            table.updateSchema().deleteColumn("amount").commit();
            table.updateSchema().addColumn("amount", Types.LongType.get()).commit();
        });
    }

    private void cache(String table) {
        query = "SELECT shop, count(*) AS n, sum(amount) AS total FROM " + table + " GROUP BY shop";
        lake.session().sql("CACHE TABLE shops USING parquet PARTITIONED BY (shop) AS " + query);
    }

    private void changes(Executable write) throws Throwable {
        SparkSession earlier = lake.session();
        List<String> before = lake.hit(earlier, query).outcome();

        write.execute();

        assertThat(Lakehouse.isHit(earlier.sql(query)))
                .as("a hit in a session that has the old listing")
                .isFalse();
        assertThat(lake.miss(lake.session(), query).outcome()).isNotEqualTo(before);
        earlier.sql("REFRESH CACHE shops");
        lake.hit(lake.session(), query);
    }

    private DataFile dataFile(Table table, int firstAmount) throws IOException {
        Path file = file(firstAmount);
        return DataFiles.builder(table.spec())
                .withPath(file.toString())
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(ROWS)
                .build();
    }

    /** Written far from any table. */
    private Path file(int firstAmount) {
        Path staging = TestingSpark.path("staging-" + UUID.randomUUID());
        lake.session()
                .sql(rows(firstAmount))
                .write()
                .option("compression", "none")
                .parquet(staging.toString());
        return Lakehouse.parquetFiles(staging).getFirst();
    }

    private static String rows(int firstAmount) {
        return "SELECT int(id %% 3) AS shop, id + %d AS amount FROM range(0, %d, 1, 1)".formatted(firstAmount, ROWS);
    }
}
