package dev.roundhouse.spark.cache.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Layout.Format;
import dev.roundhouse.spark.cache.model.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.spark.SparkException;
import org.apache.spark.metrics.source.CodegenMetrics;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CacheScanTest {
    private static final String NUMBERS = "SELECT id, id % 7 rest FROM numbers";
    private static SparkSession session;
    private static Written numbers;

    @BeforeAll
    static void write() {
        session = TestingSpark.session();
        session.sql("CREATE TABLE numbers USING parquet AS SELECT id FROM range(32768)");
        numbers = Written.of(session, NUMBERS, Written.zOrder("id"), 8192);
    }

    @ParameterizedTest
    @EnumSource
    void skippedFilesAreNotOpenedAndOthersMustBeWhole(Format format) throws IOException {
        SparkSession tolerant = session.cloneSession();
        tolerant.conf().set("spark.sql.files.ignoreMissingFiles", "true");
        tolerant.conf().set("spark.sql.files.ignoreCorruptFiles", "true");
        Written written = Written.of(
                tolerant,
                NUMBERS + " WHERE id < 48",
                new Layout(format, Map.of(), List.of(), List.of(), 0, List.of("id")),
                16);
        Files.delete(written.path(written.matching("id = 0").getFirst()));
        Path emptied = written.path(written.matching("id = 16").getFirst());
        Files.write(emptied, new byte[0]);
        Files.delete(emptied.resolveSibling("." + emptied.getFileName() + ".crc"));

        assertThat(written.alone("id BETWEEN 32 AND 100").count()).isEqualTo(16);
        assertThatThrownBy(() -> written.alone("id < 16").count()).isInstanceOf(SparkException.class);
        assertThatThrownBy(() -> written.alone("id >= 16").count()).isInstanceOf(SparkException.class);
    }

    @Test
    void aSmallScanIsOneTaskThatNamesTheCache() {
        String rest = numbers.shape().storedColumn("rest");
        Dataset<Row> totals = numbers.alone("id >= 100").groupBy(rest).count().orderBy(rest);

        assertThat(totals.collectAsList()).hasSize(7);
        assertThat(totals.queryExecution().executedPlan().toString())
                .contains("FileScan parquet lake.sales.totals")
                .doesNotContain("Exchange");
        assertThat(numbers.scan(0).plan(List.of(), false)).isNotInstanceOf(Repartition.class);
    }

    @Test
    void pagesAreSkippedWithinAFile() {
        Dataset<Row> one = numbers.alone("id = 10000");

        assertThat(one.collectAsList()).hasSize(1);
        assertThat(one.queryExecution()
                        .executedPlan()
                        .collectLeaves()
                        .head()
                        .metrics()
                        .apply("numOutputRows")
                        .value())
                .isEqualTo(Formats.PAGE_ROWS);
    }

    /** The long strings end their pages at other rows than the other columns do. */
    @ParameterizedTest
    @ValueSource(longs = {0, 100_000})
    void skippingPagesKeepsRowsWhole(long smallScanRows) {
        SparkSession reader = session.cloneSession();
        reader.conf().set(Settings.SMALL_SCAN_ROWS, smallScanRows);
        String query = """
                SELECT id, repeat('k', 900) || lpad(id, 5, '0') text, array(id, NULL) items, id % 3 = 0 flag,
                  CAST(id - 4000 AS DECIMAL(30, 2)) amount, date_add(DATE'1582-10-01', int(id DIV 1000)) day,
                  CASE id DIV 2048 WHEN 0 THEN double('-0.0') WHEN 1 THEN double('NaN') ELSE 1 END real,
                  named_struct('a', nullif(id % 5, 0)) nested
                FROM numbers WHERE id < 8192""";
        Written written = Written.of(reader, query, Written.zOrder("id"), 8192);
        reader.conf().set(Settings.QUERY_REWRITE, false);
        Dataset<Row> source = reader.sql(query).localCheckpoint();

        for (String condition : List.of(
                "id IN (1, 5000, 8191)",
                "amount IN (-3999, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 4100)",
                "text = repeat('k', 900) || '04097' OR id = 7000",
                "startswith(text, repeat('k', 900) || '0300')",
                "day = DATE'1582-10-06' AND nested.a IS NULL",
                "real = 0 AND id % 100 = 0",
                "real > 1 AND id % 100 = 0")) {
            assertThat(written.alone(condition).collectAsList())
                    .as(condition)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(source.where(condition).collectAsList());
        }
    }

    @Test
    void executorsMayBeInAnotherZoneThanTheDriver() {
        Written days = Written.of(
                session,
                "SELECT date_add(DATE'2020-01-01', int(id DIV 2048)) day FROM numbers WHERE id < 8192",
                Written.zOrder("day"),
                8192);
        TimeZone own = TimeZone.getDefault();
        try {
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
            var planned = days.alone("day = DATE'2020-01-03'").queryExecution().toRdd();
            TimeZone.setDefault(TimeZone.getTimeZone("UTC"));

            assertThat(planned.count()).isEqualTo(2048);
        } finally {
            TimeZone.setDefault(own);
        }
    }

    @Test
    void aNewConstantCompilesNoCode() {
        assertThat(numbers.alone("id < 10 AND rest IN (1, 2)").count()).isEqualTo(4);
        long compiled = CodegenMetrics.METRIC_COMPILATION_TIME().getCount();

        assertThat(numbers.alone("id < 21 AND rest IN (3, 4)").count()).isEqualTo(6);
        assertThat(CodegenMetrics.METRIC_COMPILATION_TIME().getCount()).isEqualTo(compiled);
    }

    @Test
    void aPlanThatReadsNoCacheIsLeftAsItIs() {
        SparkPlan plan = session.sql("SELECT id FROM numbers WHERE id < 10")
                .queryExecution()
                .sparkPlan();

        assertThat(new SharedCode().postColumnarTransitions().apply(plan)).isSameAs(plan);
    }

    @Test
    void scansThatDifferOnlyInAConstantAreNotReused() {
        String rest = numbers.shape().storedColumn("rest");
        Dataset<Row> both = numbers.alone("id % 100 < 1")
                .repartition(2)
                .union(numbers.alone("id % 100 < 2").repartition(2));

        assertThat(both.select(rest).collectAsList()).hasSize(3 * 328);
    }

    @Test
    void statisticsAreThoseOfTheMatchingFiles() {
        assertThat(numbers.scan(0).relation().stats().sizeInBytes().toLong()).isEqualTo(32768 * 16);
        assertThat(numbers.alone("id = 1")
                        .logicalPlan()
                        .collectLeaves()
                        .head()
                        .stats()
                        .sizeInBytes()
                        .toLong())
                .isEqualTo(8192 * 16);
        assertThat(CacheScan.cacheOf(
                        ((HadoopFsRelation) numbers.scan(0).relation().relation()).location()))
                .containsSame(numbers.cache());
    }

    @Test
    void aHugeScanIsParallelAndInSparksOwnFormat() {
        SparkSession strict = session.cloneSession();
        strict.conf().set(Settings.SMALL_SCAN_ROWS, 100);
        Written huge = new Written(strict, numbers.shape(), numbers.cache(), numbers.folder());

        assertThat(((HadoopFsRelation) huge.scan(0).relation().relation()).fileFormat())
                .isExactlyInstanceOf(ParquetFileFormat.class);
        assertThat(huge.scan(0).plan(List.of(), true)).isNotInstanceOf(Repartition.class);
        assertThat(huge.alone("id > 8000").count()).isEqualTo(32767 - 8000);
    }
}
