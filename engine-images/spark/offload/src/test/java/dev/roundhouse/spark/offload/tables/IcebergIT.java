package dev.roundhouse.spark.offload.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.SharedLake;
import dev.roundhouse.spark.offload.Trino;
import dev.roundhouse.spark.offload.client.Translation;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergIT {
    private static final String CHANGED = "a column that changed after the snapshot was written";

    private final Engines engines = Engines.onLake().given("USE lake.shop");

    @BeforeAll
    static void createSchema() {
        Engines.onLake().given("CREATE SCHEMA lake.shop");
    }

    @AfterAll
    static void allAreTested() {
        Engines.assertTested(TableFamilies.ICEBERG);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro"})
    void everyTypeIsReadAlike(String format) {
        engines.given("""
                CREATE TABLE in_%s TBLPROPERTIES ('write.format.default' = '%s') AS SELECT * FROM VALUES
                (true, -2147483648, 9223372036854775807, 3.4E38F, -0d, -1.25BD, 99999999999999999999999999999999999.999BD,
                 'größe😀 ', X'00FF', DATE '1000-02-28', TIMESTAMP '1500-01-01 00:00:00.000001Z',
                 TIMESTAMP_NTZ '1500-01-01 00:00:00.999999', array(1, NULL), map('b', 1, 'a', NULL),
                 named_struct('Seen', TIMESTAMP '2024-11-03 01:30:00-08:00', 'a.b', array(named_struct('x', 1)))),
                (false, 0, 0, float('-Infinity'), 4.9E-324d, 0, 0, '', X'', DATE '1582-10-10',
                 TIMESTAMP '1969-12-31 23:59:58.999999Z', TIMESTAMP_NTZ '2024-03-10 02:30:00', array(), map(),
                 named_struct('Seen', NULL, 'a.b', NULL)),
                (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                AS t(flag, small, large, single, wide, price, huge, note, bytes, day, instant, wall, list, pairs, parts)
                """.formatted(format, format))
                .agree(
                        "SELECT * FROM in_" + format,
                        "SELECT parts IS NULL, parts.seen FROM in_" + format,
                        "SELECT small FROM in_" + format + " WHERE parts.seen IS NULL AND parts IS NOT NULL");
    }

    @Test
    void theFilesDecideOnTimestampsAndNan() {
        engines.given(
                        "CREATE TABLE mixed (day DATE, instant TIMESTAMP, odd DOUBLE, even FLOAT, parts STRUCT<x: DOUBLE>)"
                                + " TBLPROPERTIES ('write.format.default' = 'orc')",
                        "INSERT INTO mixed VALUES (DATE '1000-02-28', TIMESTAMP '1960-01-01 00:00:00.000001', 1, 1, NULL)",
                        "ALTER TABLE mixed SET TBLPROPERTIES ('write.format.default' = 'parquet')",
                        "INSERT INTO mixed VALUES (NULL, NULL, double('NaN'), 2, struct(double('NaN')))")
                .agree("SELECT day, even FROM mixed");
        engines.refuse("SELECT instant FROM mixed", "timestamps in ORC");
        engines.refuse("SELECT day FROM mixed WHERE odd > 2", "NaN");
        engines.refuse("SELECT day FROM mixed WHERE parts.x > 2", "NaN");

        engines.given("DELETE FROM mixed WHERE even = 1").agree("SELECT instant FROM mixed");
    }

    @Test
    void filtersPruneNoRowThatSparkKeeps() {
        engines.given("""
                CREATE TABLE pruned PARTITIONED BY (id, days(instant), hours(wall), truncate(2, note)) AS SELECT * FROM VALUES
                (1, double('Infinity'), TIMESTAMP '2024-03-09 23:30:00', TIMESTAMP_NTZ '2024-03-10 02:30:00', '\\uFFFDa'),
                (2, 1d, TIMESTAMP '1969-12-31 15:59:59.999999', TIMESTAMP_NTZ '1969-12-31 23:59:59.999999', '😀a'),
                (3, double('-Infinity'), NULL, NULL, '\\\\N'),
                (NULL, NULL, TIMESTAMP '2024-03-10 03:00:00', NULL, NULL) AS t(id, wide, instant, wall, note)
                """)
                .agree(List.of(
                                "wide > 2d",
                                "wide <> 1d",
                                "instant < TIMESTAMP '2024-03-10 00:00:00'",
                                "instant = TIMESTAMP '1969-12-31 15:59:59.999999'",
                                "wall >= TIMESTAMP_NTZ '1969-12-31 23:59:59.999999'",
                                "note > '\\uFFFDa'",
                                "note IS NULL OR id IN (1, 2)")
                        .stream()
                        .map(condition -> "SELECT id, note FROM pruned WHERE " + condition)
                        .toArray(String[]::new));
    }

    @Test
    void aWidenedColumnIsComparedWithItsOwnValue() {
        engines.given(
                        "CREATE TABLE widened AS SELECT int(id) small, id large, 99999999999999999999BD most FROM range(9)")
                .agree(
                        "SELECT small FROM widened WHERE most <=> 100000000000000000000",
                        "SELECT a.small FROM widened a JOIN widened b ON a.small <=> b.large WHERE b.large = 5");
    }

    @Test
    void trinoReadsTheSnapshotThatWasAnalysed() throws Trino.Failure {
        Translation early =
                engines.given("CREATE TABLE pinned AS SELECT 1 AS a").translate("SELECT a FROM pinned");
        engines.given("INSERT INTO pinned VALUES (2)");
        assertThat(SharedLake.trino().run(early)).hasSize(1);

        engines.given("DROP TABLE pinned", "CREATE TABLE pinned AS SELECT 3 AS a");
        assertThatThrownBy(() -> SharedLake.trino().run(early)).hasMessageContaining("snapshot ID does not exist");
    }

    @Test
    void timeTravelBranchesAndTags() {
        engines.given("CREATE TABLE history TBLPROPERTIES ('write.wap.enabled' = 'true') AS SELECT 1 AS a");
        long first = table("history").currentSnapshot().snapshotId();
        table("history")
                .manageSnapshots()
                .createTag("early", first)
                .createBranch("side", first)
                .commit();
        engines.given(
                        "INSERT INTO lake.shop.history.branch_side VALUES (2)",
                        "ALTER TABLE history ADD COLUMN b INT",
                        "INSERT INTO history VALUES (3, 4)")
                .agree(
                        "SELECT * FROM history",
                        "SELECT * FROM history VERSION AS OF " + first,
                        "SELECT * FROM history VERSION AS OF 'early'",
                        "SELECT * FROM history VERSION AS OF 'side'",
                        "SELECT * FROM history TIMESTAMP AS OF '2999-01-01'",
                        "SELECT * FROM lake.shop.history.tag_early",
                        "SELECT * FROM lake.shop.history.branch_side",
                        "SELECT * FROM history UNION ALL SELECT a, 0 FROM history VERSION AS OF 'early'");
        engines.refuse("SELECT * FROM history WITH ('start-snapshot-id' = '" + first + "')", "with options");
        engines.given("SET spark.wap.branch = side").refuse("SELECT * FROM history", "spark.wap.branch");
    }

    @Test
    void columnsThatChangedAfterTheSnapshot() {
        engines.given(
                "CREATE TABLE changed AS SELECT 1 a, 2 b, 3 widened, 4 again, 5 kept, named_struct('x', 6) s",
                "ALTER TABLE changed RENAME COLUMN a TO c",
                "ALTER TABLE changed RENAME COLUMN b TO a",
                "ALTER TABLE changed RENAME COLUMN c TO b",
                "ALTER TABLE changed ALTER COLUMN widened TYPE BIGINT",
                "ALTER TABLE changed DROP COLUMN again",
                "ALTER TABLE changed ADD COLUMNS (again INT, s.y INT)",
                "ALTER TABLE changed ALTER COLUMN kept FIRST");
        String before = " FROM changed VERSION AS OF "
                + table("changed").currentSnapshot().snapshotId();
        engines.agree("SELECT kept, again FROM changed WHERE kept = 5");
        for (String column : List.of("a", "b", "widened", "s")) {
            engines.refuse("SELECT " + column + " FROM changed", CHANGED);
        }

        engines.given("INSERT INTO changed VALUES (15, 11, 12, 13, named_struct('x', 16, 'y', 17), 14)")
                .agree("SELECT * FROM changed", "SELECT * FROM changed WHERE a = 2 AND b = 1", "SELECT kept" + before);
        engines.refuse("SELECT a" + before, CHANGED);
        engines.refuse("SELECT again" + before, CHANGED);
    }

    @Test
    void olderFilesHaveOtherFieldsAndNarrowerTypes() {
        engines.given(
                        "CREATE TABLE grown PARTITIONED BY (part) AS SELECT 1 part, -2 i, 0.1F f, -9.25BD d,"
                                + " struct(1 x) kept, struct(1 x) gone, array(struct(1 x)) list",
                        "ALTER TABLE grown ALTER COLUMN part TYPE BIGINT, i TYPE BIGINT, f TYPE DOUBLE, d TYPE DECIMAL(25,2)",
                        "ALTER TABLE grown ADD COLUMNS (kept.y INT, gone.y INT, list.element.y INT, late INT)",
                        "ALTER TABLE grown DROP COLUMNS (gone.x, list.element.x)",
                        "INSERT INTO grown VALUES (2, 5000000000, 3, 4, (5, 6), struct(7), array(struct(8)), 9)")
                .agree(
                        "SELECT part, i, f, d, kept FROM grown",
                        "SELECT kept.y FROM grown WHERE kept IS NOT NULL",
                        "SELECT i FROM grown WHERE part = 1 AND i < 4294967296 AND f < 0.5D AND d = -9.25",
                        "SELECT min(i), min(f), min(d), count(*) FROM grown",
                        "SELECT count(late), min(late) FROM grown");
        engines.refuse("SELECT gone FROM grown", "have all been replaced");
        engines.refuse("SELECT list FROM grown", "have all been replaced");
    }

    @Test
    void someColumnsAreMisreadFromPartitionsAndBounds() {
        engines.given("CREATE TABLE split PARTITIONED BY (wide, parts.x) AS"
                        + " SELECT 1 id, 1D wide, struct(1 x) parts, -0D zero, -0F single")
                .agree("SELECT id FROM split");
        engines.refuse("SELECT id FROM split WHERE wide > 2", "partition column");
        engines.refuse("SELECT parts FROM split", "partition column");
        engines.refuse("SELECT id FROM split WHERE zero >= 0", "-0.0");
        engines.refuse("SELECT id FROM split WHERE single >= 0", "-0.0");
    }

    @Test
    void negativeZeroIsLeftToSparkWhereAFilterMayMissIt() {
        engines.given("""
                CREATE TABLE zeros AS SELECT id, x wide, float(x) single, struct(x) parts, abs(x) plain, -1d - id low
                FROM (SELECT id, if(id % 2 = 0, -0d, 1d) x FROM range(0, 200, 1, 1))""");
        engines.giveUp(Stream.of(
                        "WHERE wide = 0",
                        "WHERE single = 0d",
                        "WHERE wide IN (0, 5)",
                        "WHERE NOT wide < 0",
                        "WHERE wide BETWEEN 0 AND 0.5",
                        "WHERE wide IN (SELECT 0d)",
                        "JOIN (SELECT 0 AS zero) ON wide = zero",
                        "INTERSECT SELECT 0d")
                .map(rest -> "SELECT wide FROM zeros " + rest)
                .toArray(String[]::new));
        engines.refuse("SELECT id FROM zeros WHERE parts.x = 0", "may be -0.0");
        engines.refuse("SELECT id FROM zeros WHERE plain = -0d", "compared with -0.0");
        engines.agree("SELECT id FROM zeros WHERE low < 0");
        for (String condition :
                List.of("wide > 0", "wide = +(1d)", "NOT 0 < single", "wide IN (1, 2)", "parts.x < 1", "plain = 0")) {
            String query = "SELECT id FROM zeros WHERE " + condition;
            engines.agree(query);
            assertThat(engines.translate(query).mayGiveUp()).as(query).isFalse();
        }
    }

    @Test
    void deleteFilesApply() throws IOException {
        engines.given(
                "CREATE TABLE thinned TBLPROPERTIES ('write.delete.mode' = 'merge-on-read') AS SELECT id, id AS b FROM range(5)",
                "DELETE FROM thinned WHERE id = 1");
        Table table = table("thinned");
        Schema key = table.schema().select("id");
        EqualityDeleteWriter<Record> writer = Parquet.writeDeletes(
                        table.io().newOutputFile(table.location() + "/gone.parquet"))
                .forTable(table)
                .rowSchema(key)
                .createWriterFunc(GenericParquetWriter::create)
                .equalityFieldIds(key.findField("id").fieldId())
                .buildEqualityWriter();
        try (writer) {
            writer.write(GenericRecord.create(key).copy("id", 3L));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();

        assertThat(table.currentSnapshot().summary())
                .containsEntry("total-position-deletes", "1")
                .containsEntry("total-equality-deletes", "1");
        engines.agree("SELECT b FROM thinned", "SELECT 1 FROM thinned");
    }

    @Test
    void aTableThatWasNeverWrittenHasNoRows() {
        engines.given("CREATE TABLE unwritten (a INT, b ARRAY<STRING>)")
                .agree("SELECT * FROM unwritten", "SELECT * FROM VALUES (1) v(x) LEFT JOIN unwritten ON x = a");
    }

    @Test
    void namesStayNames() {
        engines.given(
                        "CREATE TABLE `it's \"odd\"` AS SELECT 1 AS `MiXed`, 2 AS `a\" --`, 3 AS c1, 4 AS `größe.x`, 5 `select`")
                .agree("SELECT * FROM `it's \"odd\"` WHERE mixed = 1 AND `a\" --` = 2 AND `größe.x` = 4");
        for (String name : List.of("Capital", "`t$files`")) {
            engines.given("CREATE TABLE " + name + " AS SELECT 1 AS a")
                    .refuse("SELECT a FROM " + name, "can't address");
        }
        engines.given("CREATE TABLE lake.shop.deep.t AS SELECT 1 AS a").refuse("TABLE lake.shop.deep.t", "one level");
        engines.given("CREATE TABLE hidden AS SELECT 1 AS `$path`").refuse("TABLE hidden", "can't tell apart");
        engines.given("SET spark.sql.caseSensitive = true", "CREATE TABLE twins AS SELECT 1 AS a, 2 AS A")
                .refuse("SELECT A FROM twins", "can't tell apart");
    }

    @Test
    void aColumnThatIsNotReadMayBeOfAnyType() {
        SharedLake.ICEBERG.createTable(
                TableIdentifier.of("shop", "foreign"),
                new Schema(
                        Types.NestedField.optional(1, "id", Types.UUIDType.get()),
                        Types.NestedField.optional(2, "code", Types.FixedType.ofLength(2))));
        engines.given("INSERT INTO foreign VALUES ('f79c3e09-677c-4bbd-a479-3f349cb785e7', X'00FF')")
                .agree("SELECT code FROM foreign");
        engines.refuse("SELECT code FROM foreign WHERE id > '0'", "uuid");
    }

    @Test
    void whatTrinoWouldReadDifferentlyIsRefused() {
        engines.given("CREATE TABLE plain AS SELECT 1 AS a");
        engines.refuse("SELECT _pos FROM plain", "metadata column");
        engines.refuse("SELECT snapshot_id FROM lake.shop.plain.snapshots", "metadata table");
        engines.refuse("SELECT a FROM lake.shop.plain.changes", "only Spark reads");

        SharedLake.sparkSettings("private").forEach((key, value) -> engines.given("SET `" + key + "` = " + value));
        engines.refuse("TABLE private.shop.plain", "both engines see");

        engines.given("ALTER TABLE plain SET TBLPROPERTIES ('schema.name-mapping.default' = '[]')")
                .refuse("TABLE plain", "imported files");
        engines.given("CREATE TABLE third TBLPROPERTIES ('format-version' = '3') AS SELECT 1 AS a")
                .refuse("TABLE third", "format version");
    }

    private static Table table(String name) {
        return SharedLake.ICEBERG.loadTable(TableIdentifier.of("shop", name));
    }
}
