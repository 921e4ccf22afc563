package dev.roundhouse.spark.acceptance.lake;

import static dev.roundhouse.spark.acceptance.lake.LakeIT.rows;
import static dev.roundhouse.spark.acceptance.lake.LakeIT.spark;
import static dev.roundhouse.spark.acceptance.lake.LakeIT.trino;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trino.jdbc.TrinoConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which tables of typed Catalogs Trino may read for Spark. It runs inside {@link LakeIT}, whose servers are slow to start. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OffloadChecks {
    abstract Lake lake();

    @BeforeAll
    void createSchema() throws SQLException {
        spark("CREATE SCHEMA hive.offload");
    }

    @Test
    void anIcebergTableInAMetastoreGoesByItsNameInAnyCase() throws SQLException {
        spark("CREATE SCHEMA in_metastore.offloaded");
        spark(
                "CREATE TABLE in_metastore.offloaded.t AS SELECT 1 AS a, 2.5D AS b, TIMESTAMP '2024-03-10 02:30:00' AS c");
        agree("SELECT * FROM in_metastore.Offloaded.T", 1);
    }

    @ParameterizedTest
    @CsvSource({"of_spark, USING parquet", "of_hive, STORED AS parquet"})
    void parquetIsReadAlike(String table, String format) throws SQLException {
        run("""
                CREATE TABLE %s (
                Flag BOOLEAN, tiny TINYINT, small SMALLINT, middle INT, large BIGINT, single FLOAT, wide DOUBLE,
                price DECIMAL(9, 2), note STRING, day DATE, region INT, shop STRING, sold DATE)
                %s PARTITIONED BY (region, shop, sold)""".formatted(table, format));
        run("""
                INSERT INTO %s PARTITION (region = -1, shop, sold) VALUES
                (true, -128, 1, 2, 3, 1.5, double('NaN'), 1.25, 'größe ', DATE '1582-10-15', 'a/b=c:', DATE '2024-02-29'),
                (false, 0, 0, 0, 0, -0F, 1, 0, '', DATE '9999-12-31', 'null', DATE '1970-01-01'),
                (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)""".formatted(table));
        agree("SELECT * FROM " + table, 3);
        agree("SELECT middle FROM " + table + " WHERE shop = 'a/b=c:' OR sold IS NULL", 2);
        agree("SELECT middle FROM " + table + " WHERE wide > 2", 1);

        run("ALTER TABLE " + table + " ADD COLUMNS (added INT)");
        run("INSERT INTO %s PARTITION (region = -1, shop = 'null', sold = '1970-01-01') VALUES (%s7)"
                .formatted(table, "NULL, ".repeat(10)));
        agree("SELECT added, shop FROM " + table, 4);
    }

    @Test
    void trinosOwnTable() throws SQLException {
        trino(
                "CREATE TABLE hive.offload.of_trino WITH (format = 'PARQUET') AS SELECT 1 AS a, CAST('b' AS varchar) AS b");
        agree("SELECT * FROM of_trino", 1);
    }

    @Test
    void negativeZeroGoesToSparkWhereAFilterMayMissIt() throws SQLException {
        run("CREATE TABLE zeros USING parquet AS SELECT if(id % 2 = 0, -0d, 1d) x FROM range(0, 200, 1, 1)");
        refuse("SELECT count(*) FROM zeros WHERE x = 0", "-0.0");
        refuse("SELECT id FROM range(2) WHERE (0d, id) IN (SELECT x, 1L FROM zeros)", "-0.0");
        agree("SELECT x FROM zeros WHERE x > 0", 100);
    }

    @Test
    void aDayOfTheJulianCalendarGoesToSpark() throws SQLException {
        run(
                "SET spark.sql.parquet.datetimeRebaseModeInWrite = LEGACY",
                "CREATE TABLE julian USING parquet AS SELECT DATE '1000-01-01' AS day");

        assertThat(trino("SELECT day FROM hive.offload.julian")).containsExactly("1000-01-06");
        assertThat(on("auto", "SELECT day FROM julian")).containsExactly("1000-01-01");
        refuse("SELECT day FROM julian WHERE day = DATE '1000-01-01'", "before 1582-10-15");
    }

    @ParameterizedTest
    @ValueSource(strings = {"instant", "padded", "bounded", "list"})
    void someTypesStayOnSpark(String column) throws SQLException {
        run(
                "CREATE TABLE IF NOT EXISTS typed (id INT, instant TIMESTAMP, padded CHAR(3), bounded VARCHAR(3), list ARRAY<INT>) USING parquet");
        refuse("SELECT " + column + " FROM typed", "type the engines read differently");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            in_orc    | (a INT) STORED AS orc                                                   | not in Parquet
            in_text   | (a INT) STORED AS textfile                                              | own Parquet reader
            bucketed  | (a INT) STORED AS parquet CLUSTERED BY (a) INTO 2 BUCKETS               | has buckets
            hashed    | (a INT) USING parquet CLUSTERED BY (a) INTO 2 BUCKETS                   | has buckets
            globbed   | (a INT) USING parquet OPTIONS (pathGlobFilter '*1.parquet')             | with options
            skipping  | (a INT) STORED AS parquet TBLPROPERTIES ('skip.header.line.count' = '1') | only Trino obeys
            defaulted | (a INT DEFAULT 1) USING parquet                                         | with a default
            """)
    void someTablesStayOnSpark(String table, String definition, String reason) throws SQLException {
        run("CREATE TABLE " + table + " " + definition);
        refuse("SELECT a FROM " + table, reason);
    }

    @Test
    void aPartitionValueThatTrinoTakesForNull() throws SQLException {
        run("CREATE TABLE escaped USING parquet PARTITIONED BY (p) AS SELECT 1 AS a, '\\\\N' AS p");
        refuse("SELECT p FROM escaped", "partition values");
        agree("SELECT a FROM escaped", 1);
    }

    @Test
    void whatOnlyTheMetastoreKnows() throws SQLException {
        run("CREATE TABLE drifted USING parquet AS SELECT 1 AS a, 2 AS b");
        trino("ALTER TABLE hive.offload.drifted RENAME COLUMN b TO c");
        refuse("SELECT b FROM drifted", "other columns in Spark");
        agree("SELECT a FROM drifted", 1);

        assertThatThrownBy(() -> on("trino", "SET spark.sql.caseSensitive = true", "SELECT a FROM drifted"))
                .hasMessageContaining("how columns are found");
    }

    @Test
    void foldersThatOnlySparkLooksInto() throws SQLException {
        run(
                "CREATE TABLE inside USING parquet LOCATION 's3://second/outside/k=1' AS SELECT 1 AS a",
                "CREATE TABLE outside (a INT) USING parquet LOCATION 's3://second/outside'");
        refuse("SELECT a FROM outside", "other files in Spark");
    }

    private void agree(String query, int rows) throws SQLException {
        assertThat(on("trino", query)).hasSize(rows).containsExactlyInAnyOrderElementsOf(on("spark", query));
    }

    private void refuse(String query, String reason) {
        assertThatThrownBy(() -> on("trino", query)).hasMessageContaining(reason);
    }

    private void run(String... statements) throws SQLException {
        on("spark", statements);
    }

    /** The rows of the last statement. */
    private List<String> on(String engine, String... statements) throws SQLException {
        try (Connection connection = lake().routed()) {
            rows(connection, "USE hive.offload");
            for (String setup : List.of(statements).subList(0, statements.length - 1)) {
                rows(connection, setup);
            }
            connection.unwrap(TrinoConnection.class).setSessionProperty("engine", engine);
            return rows(connection, statements[statements.length - 1]);
        }
    }
}
