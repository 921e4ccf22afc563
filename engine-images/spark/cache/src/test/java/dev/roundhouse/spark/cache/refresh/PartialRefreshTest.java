package dev.roundhouse.spark.cache.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartialRefreshTest {
    private static final String SALES =
            "SELECT * FROM VALUES (1, 1, 10), (2, 1, 20), (3, 2, 30), (3, 1, 31), (4, 2, 40), (NULL, 1, 50) AS rows(day, shop, n)";
    private static final String BY_DAY = "SELECT day, sum(n) AS total FROM sales GROUP BY day";
    private static final String BY_WEEK = "SELECT week, sum(n) AS total FROM sales JOIN days ON day = id GROUP BY week";

    private SparkSession spark;

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "parquet"})
    void partitionsComeChangeAndGo(String format) {
        sales(format, "PARTITIONED BY (day)");
        TestingCache cache = TestingCache.built(spark, BY_DAY, "day");
        cache.assertRecomputes(2, 4, "INSERT INTO sales (day, shop, n) VALUES (NULL, 1, 1), (5, 1, 1)");
        cache.assertRecomputes(
                2,
                4,
                "INSERT OVERWRITE sales PARTITION (day = 2) VALUES (1, 7)",
                format.equals("iceberg")
                        ? "DELETE FROM sales WHERE day = 1"
                        : "ALTER TABLE sales DROP PARTITION (day = 1)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "parquet"})
    void aDimensionLeadsToThePartition(String format) {
        sales(format, "PARTITIONED BY (day)");
        days(format);
        TestingCache.built(spark, BY_WEEK, "week")
                .assertRecomputes(1, 2, "INSERT OVERWRITE sales PARTITION (day = 1) VALUES (1, 7)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg", "parquet"})
    void appendsNeedNoPartitionsInTheSource(String format) {
        sales(format, "");
        TestingCache.built(spark, BY_DAY, "day")
                .assertRecomputes(
                        2, 3, "INSERT INTO sales SELECT /*+ COALESCE(1) */ * FROM VALUES (1, 1, 1), (4, 1, 1)");
    }

    @Test
    void overwrittenFilesTellOnlyTheirPartition() {
        sales("parquet", "PARTITIONED BY (day)");
        TestingCache byShop = TestingCache.built(spark, "SELECT * FROM sales", "shop");
        TestingCache byBoth = TestingCache.built(spark, "SELECT * FROM sales", "shop", "day");
        byShop.assertBuildsInFull("removed from", "INSERT OVERWRITE sales PARTITION (day = 3) VALUES (1, 7)");
        byBoth.assertRecomputes(2, 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy-on-write", "merge-on-read"})
    void aRowThatMovesLeavesItsOldPartition(String mode) {
        sales(
                "iceberg",
                "PARTITIONED BY (truncate(2, day)) TBLPROPERTIES ('write.update.mode' = '%s')".formatted(mode));
        TestingCache.built(spark, BY_DAY, "day").assertRecomputes(2, 4, "UPDATE sales SET day = 9 WHERE n = 10");
    }

    @Test
    void historyMayBeRewritten() {
        sales("iceberg", "PARTITIONED BY (day)");
        String name = spark.catalog().currentDatabase() + ".sales";
        long first = spark.sql("SELECT snapshot_id FROM lake." + name + ".snapshots")
                .first()
                .getLong(0);
        TestingCache cache = TestingCache.built(spark, BY_DAY, "day");
        cache.assertRecomputes(
                1,
                4,
                "ALTER TABLE sales REPLACE PARTITION FIELD day WITH bucket(1, shop)",
                "INSERT INTO sales VALUES (2, 2, 1)");
        cache.assertRecomputes(
                0,
                5,
                "CALL lake.system.rewrite_data_files('%s', options => map('rewrite-all', 'true'), where => 'n = 1')"
                        .formatted(name));
        cache.assertRecomputes(1, 4, "CALL lake.system.rollback_to_snapshot('%s', %dL)".formatted(name, first));
        cache.assertBuildsInFull(
                "has expired",
                "INSERT INTO sales VALUES (2, 2, 1)",
                "CALL lake.system.expire_snapshots('%s', snapshot_ids => array(%dL))".formatted(name, first));
    }

    @Test
    void removedRowsAreFollowedThroughTheOtherTablesAsTheyWere() {
        sales("iceberg", "PARTITIONED BY (day)");
        days("iceberg PARTITIONED BY (id)");
        TestingCache.built(spark, BY_WEEK, "week")
                .assertRecomputes(
                        2,
                        2,
                        "DELETE FROM sales WHERE day = 4",
                        "UPDATE days SET week = 'w9' WHERE id = 4",
                        "INSERT INTO sales VALUES (4, 1, 1)");
    }

    @Test
    void coarseGroupingsAreRolledUpFromTheCache() {
        sales("iceberg", "PARTITIONED BY (day)");
        TestingCache cube = TestingCache.built(
                spark, "SELECT day, shop, avg(n), max(n) FROM sales GROUP BY CUBE (day, shop)", "day");
        cube.assertRecomputes(6, 6, "DELETE FROM sales WHERE day IS NULL", "INSERT INTO sales VALUES (1, 3, 1)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT a.day, count(*) FROM sales a JOIN sales b ON a.shop = b.shop GROUP BY a.day | more than once
            SELECT id AS day, count(n) FROM days LEFT JOIN sales ON id = day GROUP BY id       | inner joins alone
            SELECT day, shop, count(*) FROM sales GROUP BY GROUPING SETS (day, shop)           | no finer one
            SELECT day, count(DISTINCT n) FROM sales GROUP BY ROLLUP (day)                     | don't roll up
            """)
    void whatCannotBeFollowedIsBuiltInFull(String query, String reason) {
        sales("iceberg", "PARTITIONED BY (day)");
        days("iceberg");
        TestingCache.built(spark, query, "day").assertBuildsInFull(reason, "INSERT INTO sales VALUES (1, 1, 20)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            parquet | day                  | string(X'61FF')      | 'b'
            iceberg | day                  | string(X'61FF')      | 'b'
            parquet | day                  | DATE'1582-10-10'     | DATE'2020-01-01'
            iceberg | day                  | DATE'1582-10-10'     | DATE'2020-01-01'
            parquet | unix_date(day) DIV 2 | DATE'1582-10-10'     | DATE'2020-01-01'
            """)
    void valuesThatAScansFilterWouldChangeKeepTheirRows(String format, String part, String odd, String plain) {
        spark = format.equals("iceberg") ? TestingSpark.lakeSession() : TestingSpark.session();
        spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
        spark.sql("CREATE TABLE t USING %s AS SELECT * FROM VALUES (%s), (%s) AS rows(day)"
                .formatted(format, odd, plain));
        TestingCache.built(spark, "SELECT " + part + " AS part FROM t", "part")
                .assertRecomputes(1, 1, "INSERT INTO t VALUES (" + odd + ")");
    }

    @Test
    void keysThatCannotBeCheckedFailNoRefresh() throws IOException {
        sales("iceberg", "PARTITIONED BY (day)");
        days("iceberg PARTITIONED BY (id)");
        TestingCache cache =
                TestingCache.built(spark, "SELECT day, n FROM sales JOIN days ON day = id WHERE id < 4", "day");
        spark.sql("ALTER TABLE days ADD PRIMARY KEY (id)");
        spark.sql("ALTER TABLE sales ADD FOREIGN KEY (day) REFERENCES days (id)");
        Files.delete(
                Path.of(spark.sql("SELECT _file FROM days WHERE id = 4").first().getString(0)));

        Refreshed refreshed = cache.after("INSERT INTO sales VALUES (1, 1, 1)");

        assertThat(refreshed.kept()).isEqualTo(2);
        assertThat(refreshed.notes()).singleElement().asString().contains("No key is relied on");
    }

    @Test
    void rowsThatTheJoinDropsFailNothing() {
        sales("iceberg", "PARTITIONED BY (day)");
        days("iceberg");
        TestingCache cache =
                TestingCache.built(spark, "SELECT 12 DIV day AS part, n FROM sales JOIN days ON day = id", "part");
        cache.assertBuildsInFull("DIVIDE_BY_ZERO", "INSERT INTO sales VALUES (0, 1, 1), (1, 1, 1)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet | day               | SELECT day AS part, n FROM sales
            iceberg | truncate(1, day)  | SELECT day * 2 AS part, n FROM sales
            iceberg | day               | SELECT week AS part, sum(n) FROM sales JOIN days ON day = id GROUP BY week
            """)
    void onlyTheChangedPartOfTheSourceIsRead(String format, String partitioning, String query) throws TimeoutException {
        spark = format.equals("iceberg") ? TestingSpark.lakeSession() : TestingSpark.session();
        spark.sql(
                "CREATE TABLE sales USING %s PARTITIONED BY (%s) AS SELECT id AS n, int(id %% 10) AS day FROM range(0, 10000, 1, 1)"
                        .formatted(format, partitioning));
        spark.sql("CREATE TABLE days USING %s AS SELECT int(id) AS id, 'w' || id AS week FROM range(10)"
                .formatted(format));
        spark.sql("ALTER TABLE days ADD PRIMARY KEY (id)");
        spark.sql("ALTER TABLE sales ADD FOREIGN KEY (day) REFERENCES days (id)");
        TestingCache cache = TestingCache.built(spark, query, "part");
        spark.sql("INSERT INTO sales VALUES (1, 3)");
        // The function's range takes one scan of its column.
        assertThat(rowsRead(() -> cache.refresh(Scope.CHANGED)))
                .isBetween(1000L, query.contains("* 2") ? 11_100L : 1100L);
        cache.assertRight();
    }

    private long rowsRead(Runnable work) throws TimeoutException {
        AtomicLong rows = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                rows.addAndGet(task.taskMetrics().inputMetrics().recordsRead());
            }
        };
        spark.sparkContext().listenerBus().waitUntilEmpty();
        spark.sparkContext().addSparkListener(listener);
        work.run();
        spark.sparkContext().listenerBus().waitUntilEmpty();
        spark.sparkContext().removeSparkListener(listener);
        return rows.get();
    }

    private void sales(String format, String clauses) {
        spark = format.equals("iceberg") ? TestingSpark.lakeSession() : TestingSpark.session();
        spark.sql("CREATE TABLE sales USING " + format + " " + clauses + " AS " + SALES);
    }

    private void days(String format) {
        spark.sql("CREATE TABLE days USING " + format
                + " AS SELECT * FROM VALUES (1, 'w1'), (2, 'w1'), (3, ''), (4, NULL) AS rows(id, week)");
    }
}
