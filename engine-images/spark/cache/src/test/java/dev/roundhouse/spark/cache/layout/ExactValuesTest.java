package dev.roundhouse.spark.cache.layout;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Layout.Format;
import dev.roundhouse.spark.cache.plan.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.VariantVal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExactValuesTest {
    private static final List<String> SCALARS = List.of(
            "true, false",
            "-128Y, 127Y",
            "-32768S, 32767S",
            "-2147483648, 2147483647",
            "-9223372036854775808L, 9223372036854775807L",
            "float('NaN'), float('-0.0'), float('Infinity'), 1.4E-45F, 0.1F",
            "double('NaN'), double('-Infinity'), 4.9E-324D, 1.7976931348623157E308D, 0.1D",
            "0.0D, double('-0.0'), 0.0D, double('-0.0'), 0.0D, 0.0D",
            "99999999999999999999999999999999999999BD, -1BD",
            "0.0000000000BD, 12.3400000000BD, -0.0000000001BD",
            "'', ' ', 'null', 'a\\n\\r\"\\\\b', '\\u0000😀\\u2028', repeat('é', 500)",
            "'a' COLLATE UNICODE_CI, 'A', 'á'",
            "X'', X'00FF'",
            "DATE'1582-10-10', DATE'0001-01-01', DATE'-5000-02-28', DATE'+100000-01-01'",
            "timestamp_micros(-1), timestamp_micros(-999999), timestamp_micros(9223372036854775807), TIMESTAMP'1582-10-10 01:02:03.456789Z', TIMESTAMP'2024-11-03 08:30:00Z'",
            "TIMESTAMP_NTZ'2024-03-10 02:30:00.000001', TIMESTAMP_NTZ'1000-01-01 00:00:00'",
            "TIME'23:59:59.999999', TIME'00:00:00'",
            "INTERVAL '-1-2' YEAR TO MONTH, INTERVAL '100000-0' YEAR TO MONTH",
            "INTERVAL '-1 02:03:04.000005' DAY TO SECOND");
    private static final List<String> OTHERS = List.of(
            "NULL",
            "array(), array(NULL), array(double('-0.0'), 0.0D)",
            "named_struct('a b.c', NULL, 'é,=', array(timestamp_micros(-1))), named_struct('a b.c', 'x', 'é,=', NULL)");

    private final SparkSession session = TestingSpark.session();

    @BeforeEach
    void createTable() {
        session.conf().set("spark.sql.timeType.enabled", "true");
        session.sql("CREATE TABLE ids USING parquet AS SELECT int(id) id FROM range(1, 7, 1, 1)");
    }

    @ParameterizedTest
    @EnumSource
    void everyValueComesBackWhateverTheSettings(Format format) {
        List<String> columns = new ArrayList<>(SCALARS);
        if (format != Format.JSON) {
            columns.add("string(X'FF80'), string(X'C3')");
        }
        int scalars = columns.size();
        columns.addAll(OTHERS);
        if (format != Format.ORC) {
            columns.add("map(), map('', NULL), map('b', DATE'1582-10-10', 'a', NULL)");
        }
        if (format == Format.PARQUET) {
            columns.add("map(array(1), map(0.5D, X'01'))");
            columns.add("parse_json('{\"b\": 1.10, \"a\": null}'), parse_json('{\"b\": 2}'), parse_json('null')");
        }
        Shape shape = Written.shape(
                session,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> "try_element_at(array(%s), id) c%d".formatted(columns.get(i), i))
                        .collect(joining(
                                ", ", "SELECT ", ", named_struct('sure', array(1, 2)) required, 1 one FROM ids")));
        Dataset<Row> source =
                Dataset.ofRows(session, shape.rows(Literal.TrueLiteral())).drop(Shape.GROUPING);
        String[] flat = IntStream.range(0, scalars)
                .mapToObj(i -> shape.storedColumn("c" + i))
                .toArray(String[]::new);
        List<String> expected = texts(source);
        List<String> expectedFlat = texts(source.selectExpr(flat));

        set("America/Los_Angeles", "LEGACY");
        session.conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MILLIS");
        session.conf().set("spark.sql.parquet.writeLegacyFormat", "true");
        Written written = Written.of(session, shape, shape.rows(Literal.TrueLiteral()), Written.format(format), 100);

        set("Asia/Kathmandu", "EXCEPTION");
        session.conf().set("spark.sql.parquet.binaryAsString", "true");
        session.conf().set("spark.sql.parquet.inferTimestampNTZ.enabled", "false");
        assertThat(written.rows().schema()).isEqualTo(shape.schema());
        assertThat(texts(written.rows())).hasSize(6).isEqualTo(expected);
        assertThat(texts(written.rows().selectExpr(flat))).isEqualTo(expectedFlat);
        session.conf().set("spark.sql.parquet.enableVectorizedReader", "false");
        session.conf().set("spark.sql.orc.enableVectorizedReader", "false");
        assertThat(texts(written.rows())).isEqualTo(expected);
    }

    @Test
    void orcKeepsDatesAndTimesInBatches() {
        String sql = "SELECT date_add(DATE'1582-10-05', id) d, timestamp_micros(-id) t, string(X'FF') s FROM ids";
        Dataset<Row> rows =
                Written.of(session, sql, Written.format(Format.ORC), 100).rows();

        assertThat(rows.queryExecution().executedPlan().toString()).contains("Batched: true");
        assertThat(texts(rows)).isEqualTo(texts(session.sql(sql)));
    }

    @Test
    void jsonFailsTheBuildOnInvalidUtf8() {
        assertThatThrownBy(() -> Written.of(
                        session,
                        "SELECT array(string(unhex(hex(id + 250)))) s FROM ids",
                        Written.format(Format.JSON),
                        100))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("not valid UTF-8");
    }

    @Test
    void partitionValuesOfAnyTextStayInsideTheFolder() {
        String sql =
                "SELECT try_element_at(array('../../x', '', 'null', string(X'FF'), repeat('\\\\x:%/', 200)), id) p, id FROM ids";
        Written written = Written.of(
                session, sql, new Layout(Format.PARQUET, Map.of(), List.of("p"), List.of(), 0, List.of()), 100);

        assertThat(written.files())
                .allSatisfy(file -> assertThat(written.path(file))
                        .startsWith(written.folder().resolve("v1"))
                        .isRegularFile());
        assertThat(written.files().stream().map(file -> file.partition().getFirst()))
                .hasSize(6)
                .doesNotHaveDuplicates()
                .contains("../../x", "", "null", null, "\\xff");
        assertThat(texts(written.rows())).isEqualTo(texts(session.sql(sql)));
    }

    @Test
    void everyScalarHasATextThatGivesItBack() {
        for (String values : SCALARS) {
            Dataset<Row> rows = session.sql("SELECT array(" + values + ")");
            Literal array = (Literal)
                    ((Alias) rows.queryExecution().optimizedPlan().expressions().head()).child();
            DataType type = ((ArrayType) array.dataType()).elementType();
            for (Object value : ((ArrayData) array.value()).toObjectArray(type)) {
                assertThat(PartitionValues.decode(PartitionValues.encode(value, type), type))
                        .isEqualTo(value);
            }
        }
    }

    private void set(String zone, String policy) {
        session.conf().set("spark.sql.session.timeZone", zone);
        for (String key : List.of(
                "legacy.timeParserPolicy",
                "parquet.datetimeRebaseModeInWrite",
                "parquet.int96RebaseModeInWrite",
                "parquet.datetimeRebaseModeInRead")) {
            session.conf().set("spark.sql." + key, policy);
        }
    }

    private static List<String> texts(org.apache.spark.sql.Dataset<Row> rows) {
        return Arrays.stream(rows.queryExecution().executedPlan().executeCollect())
                .map(row -> text(row, rows.schema()))
                .sorted()
                .toList();
    }

    private static String text(Object value, DataType type) {
        return switch (value) {
            case null -> "NULL";
            case InternalRow row -> {
                StructType struct = (StructType) type;
                yield IntStream.range(0, struct.length())
                        .mapToObj(i -> text(
                                row.get(i, struct.apply(i).dataType()),
                                struct.apply(i).dataType()))
                        .collect(joining(", ", "(", ")"));
            }
            case ArrayData array -> texts(array, ((ArrayType) type).elementType());
            case MapData map ->
                texts(map.keyArray(), ((MapType) type).keyType())
                        + texts(map.valueArray(), ((MapType) type).valueType());
            case VariantVal variant ->
                HexFormat.of().formatHex(variant.getMetadata()) + HexFormat.of().formatHex(variant.getValue());
            default -> "'" + PartitionValues.encode(value, type) + "'";
        };
    }

    private static String texts(ArrayData array, DataType type) {
        return Arrays.stream(array.toObjectArray(type))
                .map(item -> text(item, type))
                .toList()
                .toString();
    }
}
