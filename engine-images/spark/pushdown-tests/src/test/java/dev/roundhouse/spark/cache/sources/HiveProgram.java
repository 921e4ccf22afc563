package dev.roundhouse.spark.cache.sources;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.CacheExtensions;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.refresh.Background;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;

/** Runs in Spark's own distribution, which has Hive and a metastore in memory, and lacks Iceberg. */
public final class HiveProgram {
    static final List<String> TABLES = List.of(
            "(n INT, p STRING) STORED AS TEXTFILE",
            "(n INT) PARTITIONED BY (p STRING) STORED AS TEXTFILE",
            "(n INT, p STRING) STORED AS PARQUET",
            "(n INT) PARTITIONED BY (p STRING) STORED AS ORC");
    private static final String QUERY = "SELECT p, sum(n) FROM t GROUP BY p";

    private final SparkSession spark;

    private HiveProgram(SparkSession spark) {
        this.spark = spark;
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        assertThatThrownBy(() -> Class.forName("org.apache.iceberg.Table")).isInstanceOf(ClassNotFoundException.class);
        try (SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.sql.extensions", CacheExtensions.class.getName())
                .config(Settings.LOCATION, folder.resolve("caches").toString())
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .config("spark.hadoop.javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true")
                .config(
                        "spark.hadoop.hive.exec.scratchdir",
                        folder.resolve("scratch").toString())
                .config("spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict")
                .config("spark.sql.shuffle.partitions", "2")
                .enableHiveSupport()
                .getOrCreate()) {
            HiveProgram program = new HiveProgram(spark);
            program.refusesWhatNoListingTells();
            for (String table : TABLES) {
                program.follows(table);
                Files.write(folder.resolve("checked"), List.of(table), CREATE, APPEND);
            }
        }
    }

    private void refusesWhatNoListingTells() {
        spark.sql(
                "CREATE TABLE links (n INT) STORED AS INPUTFORMAT 'org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat'"
                        + " OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'");
        spark.sql("CREATE TABLE acid (n INT) CLUSTERED BY (n) INTO 2 BUCKETS STORED AS ORC"
                + " TBLPROPERTIES ('transactional' = 'true')");
        for (String table : List.of("links", "acid")) {
            assertThat(Tables.of(spark.table(table)
                            .queryExecution()
                            .analyzed()
                            .collectLeaves()
                            .head()))
                    .isEmpty();
        }
    }

    private void follows(String table) throws IOException {
        spark.sql("CREATE TABLE t " + table);
        spark.sql("INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL)");
        spark.sql("CACHE TABLE c REFRESH ON COMMIT USING parquet PARTITIONED BY (p) AS " + QUERY);
        assertAnswers(true, table);

        spark.sql("INSERT INTO t VALUES (4, 'a'), (5, NULL)");
        assertAnswers(true, table);

        Path file = Path.of(URI.create(
                spark.sql("SELECT input_file_name() FROM t WHERE n = 2").first().getString(0)));
        // The refresh must not take these rows, which the copy outdates.
        spark.sql("CACHE TABLE t");
        Files.copy(file, file.resolveSibling("copy"));
        spark.sql("REFRESH CACHE c");
        spark.catalog().clearCache();
        assertAnswers(true, table);

        Files.delete(file.resolveSibling("copy"));
        assertAnswers(false, table);
        spark.sql("REFRESH CACHE c");
        assertAnswers(true, table);

        spark.sql("DROP CACHE c");
        spark.sql("DROP TABLE t");
    }

    private void assertAnswers(boolean fromCache, String table) {
        Background.awaitIdle(spark);
        SparkSession session = spark.newSession();
        String plan = session.sql(QUERY).queryExecution().optimizedPlan().toString();
        assertThat(!plan.contains("default.t") && !plan.contains("`default`.`t`"))
                .as("%s: %s", table, plan)
                .isEqualTo(fromCache);
        List<Row> rows = session.sql(QUERY).collectAsList();
        session.conf().set(Settings.QUERY_REWRITE, false);
        assertThat(rows)
                .as(table)
                .containsExactlyInAnyOrderElementsOf(session.sql(QUERY).collectAsList());
    }
}
