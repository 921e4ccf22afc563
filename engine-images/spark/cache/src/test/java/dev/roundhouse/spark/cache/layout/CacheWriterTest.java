package dev.roundhouse.spark.cache.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Layout.Format;
import dev.roundhouse.spark.cache.plan.Shape;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CacheWriterTest {
    private static final int ROWS = 128 * 128;
    private static SparkSession session;

    @BeforeAll
    static void createTable() {
        session = TestingSpark.session();
        session.sql("""
                CREATE TABLE grid USING parquet AS
                SELECT int(id % 128) x, int(id div 128) y, int(id % 3) p, power(1.3, id % 128) skewed,
                    'a long common prefix ' || lpad(id div 128, 3, '0') text
                FROM range(0, 128 * 128, 1, 4) SORT BY hash(id)""");
    }

    @Test
    void zOrderMakesTilesOfSkewedNumbersAndStrings() {
        Written written = Written.of(session, "SELECT skewed, text FROM grid", Written.zOrder("skewed", "text"), 256);

        assertThat(written.files()).hasSize(64).allMatch(file -> file.rows() == 256);
        assertThat(written.matching("skewed = 1")).hasSize(8);
        assertThat(written.matching("text = 'a long common prefix 100'")).hasSize(8);
        assertThat(written.matching("skewed < 2 AND text > 'a long common prefix 120'"))
                .hasSize(1);
    }

    @Test
    void aSliceThatSparkSpreadsOverTasksIsStillOrderedAndComputedOnce() {
        SparkSession small = session.cloneSession();
        small.conf().set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "1k");
        Shape shape = Written.shape(small, "SELECT x, y FROM grid");
        LongAccumulator computed = small.sparkContext().longAccumulator();
        UDF0<Boolean> count = () -> {
            computed.add(1);
            return true;
        };
        Dataset<Row> rows = Dataset.ofRows(small, shape.rows(Literal.TrueLiteral()))
                .where(functions
                        .udf(count, DataTypes.BooleanType)
                        .asNondeterministic()
                        .apply());

        Written written = Written.of(small, shape, rows.logicalPlan(), Written.zOrder("x", "y"), 1024);

        assertThat(computed.value()).isEqualTo(ROWS);
        assertThat(written.files()).hasSize(16);
        assertThat(written.matching("x = 5 AND y = 100")).hasSize(1);
        assertThat(written.rows().distinct().count()).isEqualTo(ROWS);
    }

    @Test
    void aCubeHasSortedFilesForEachGroupingAndOneForASmallOne() {
        Written written =
                Written.of(session, "SELECT y, x, count(*) n FROM grid GROUP BY CUBE (y, x)", Layout.DEFAULT, 1024);

        assertThat(IntStream.range(0, 4)
                        .mapToObj(grouping ->
                                written.scan(grouping).matching(List.of()).size()))
                .containsExactlyInAnyOrder(16, 1, 1, 1);
        for (int grouping = 0; grouping < 4; grouping++) {
            CacheScan scan = written.scan(grouping);
            assertThat(scan.matching(List.of(written.resolve(scan, "y = 77")))).hasSizeLessThan(2);
            assertThat(Magnitudes.bound(
                            written.cache().version(),
                            written.shape(),
                            written.shape().storedColumn("n"),
                            grouping))
                    .isBetween((double) ROWS, ROWS + 0.001);
        }
    }

    @Test
    void bucketsSpareAnExchangeAndPartitionsHaveFilesOfTheirOwn() {
        Written written = Written.of(
                session,
                "SELECT x, y, p FROM grid",
                new Layout(Format.PARQUET, Map.of(), List.of("p"), List.of("x"), 4, List.of("y")),
                ROWS);
        Dataset<Row> counts =
                written.rows().groupBy(written.shape().storedColumn("x")).count();

        assertThat(written.files()).hasSize(12);
        assertThat(written.matching("p = 1"))
                .hasSize(4)
                .allMatch(file -> file.partition().equals(List.of("1")));
        assertThat(counts.collectAsList()).hasSize(128).allMatch(row -> row.getLong(1) == 128);
        assertThat(counts.queryExecution().executedPlan().toString()).doesNotContain("Exchange");
        assertThat(written.alone("x = 7").count()).isEqualTo(128);
    }

    @Test
    void writingAgainUnderTheSameVersionTakesNewNames() {
        Written first = Written.of(session, "SELECT x FROM grid", Layout.DEFAULT, 10_000);
        List<DataFile> again = CacheWriter.write(
                session,
                first.cache().definition(),
                first.shape(),
                first.shape().rows(Literal.TrueLiteral()),
                new org.apache.hadoop.fs.Path(first.folder().toUri()),
                "v1");

        assertThat(again)
                .extracting(DataFile::path)
                .hasSize(2)
                .doesNotContainAnyElementsOf(
                        first.files().stream().map(DataFile::path).toList());
        assertThat(first.rows().count()).isEqualTo(ROWS);
    }

    @Test
    void noRowsGiveNoFiles() {
        Written written = Written.of(session, "SELECT x, y FROM grid WHERE x < 0", Written.zOrder("x", "y"), 10);

        assertThat(written.files()).isEmpty();
        assertThat(written.alone("y > 0").count()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "PARQUET,zstd",
        "PARQUET,gzip",
        "PARQUET,lz4_raw",
        "PARQUET,none",
        "ORC,snappy",
        "ORC,zlib",
        "ORC,lz4",
        "ORC,none",
        "JSON,gzip",
        "JSON,bzip2",
        "JSON,deflate"
    })
    void everyCodecWorks(Format format, String codec) {
        Written written = Written.of(
                session,
                "SELECT x FROM grid WHERE y = 0",
                new Layout(format, Map.of("compression", codec), List.of(), List.of(), 0, List.of()),
                1000);

        assertThat(written.rows().collectAsList()).hasSize(128).doesNotHaveDuplicates();
    }

    @Test
    void tooManyPartitionsFailTheBuild() {
        Layout layout = new Layout(Format.PARQUET, Map.of(), List.of("x", "y", "z"), List.of(), 0, List.of());

        assertThatThrownBy(() -> Written.of(
                        session, "SELECT a.x, a.y, b.x z FROM grid a, grid b WHERE b.y = 0 AND b.x < 2", layout, 10))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("over 20000 combinations");
    }

    @Test
    void filesGrowWithHugeCaches() {
        assertThat(new FileSizes(1000, false).maxRows(50_000, 100_000)).isEqualTo(1000);
        assertThat(new FileSizes(1000, false).maxRows(50_000, 5_000_000_000L)).isEqualTo(5_000_000);
        assertThat(new FileSizes(1000, true).maxRows(320_000, 320_000)).isEqualTo(10_000);
    }
}
