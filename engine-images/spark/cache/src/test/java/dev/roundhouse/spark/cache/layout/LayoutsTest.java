package dev.roundhouse.spark.cache.layout;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Layout.Format;
import dev.roundhouse.spark.cache.plan.Shape;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutsTest {
    private static SparkSession session;
    private static Shape totals;

    @BeforeAll
    static void createTable() {
        session = TestingSpark.session();
        session.sql("CREATE TABLE t (i INT, d DOUBLE, s STRING COLLATE UTF8_LCASE, a ARRAY<INT>) USING parquet");
        totals = Written.shape(session, "SELECT i, max(i) most FROM t GROUP BY i");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            JSON    | map(i, 1)                     | its keys are not strings
            ORC     | map(i, 1)                     | its entries would be sorted
            ORC     | array(parse_json(string(i)))  | only Parquet has that type
            PARQUET | make_interval(i)              | no format has that type
            ORC     | named_struct('a`', i)         | a name has a backtick
            PARQUET | named_struct('a', i, 'A', i)  | differ in more than case
            """)
    void refusesATypeThatTheFormatCannotKeep(Format format, String column, String reason) {
        refused(Written.shape(session, "SELECT " + column + " c FROM t"), Written.format(format), Map.of(), reason);
    }

    @Test
    void refusesColumnsThatCannotPlaceARow() {
        Shape flat = Written.shape(session, "SELECT * FROM t");
        refused(
                flat,
                layout(List.of("d"), List.of(), 0, List.of()),
                Map.of(),
                "PARTITIONED BY can't use d, which is of type DOUBLE");
        refused(flat, layout(List.of(), List.of("s"), 4, List.of()), Map.of(), "CLUSTERED BY can't use s");
        refused(flat, Written.zOrder("a"), Map.of(), "ZORDER BY can't use a");
        refused(flat, Written.zOrder("i", "I"), Map.of(), "twice");
        refused(flat, Written.zOrder("missing"), Map.of(), "missing");
        refused(flat, layout(List.of("i"), List.of(), 0, List.of("i")), Map.of(), "one value in each partition");
        refused(flat, layout(List.of(), List.of("i"), 1025, List.of()), Map.of(), "1 to 1024 buckets");
        refused(totals, layout(List.of("most"), List.of(), 0, List.of()), Map.of(), "most");
    }

    @Test
    void refusesOtherOptionsAndBadSizes() {
        refused(totals, options(Map.of("path", "/elsewhere")), Map.of(), "only option is compression, not path");
        refused(totals, options(Map.of("COMPRESSION", "lzo")), Map.of(), "must be one of snappy");
        refused(totals, Layout.DEFAULT, Map.of("rowsperfile", "0"), "rowsPerFile must be a positive whole number");
    }

    private static Layout layout(
            List<String> partitionedBy, List<String> clusteredBy, int buckets, List<String> zOrderBy) {
        return new Layout(Format.PARQUET, Map.of(), partitionedBy, clusteredBy, buckets, zOrderBy);
    }

    private static Layout options(Map<String, String> options) {
        return new Layout(Format.PARQUET, options, List.of(), List.of(), 0, List.of());
    }

    private static void refused(Shape shape, Layout layout, Map<String, String> properties, String reason) {
        assertThatThrownBy(() -> Layouts.check(shape, Written.definition(layout, properties)))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining(reason);
    }
}
