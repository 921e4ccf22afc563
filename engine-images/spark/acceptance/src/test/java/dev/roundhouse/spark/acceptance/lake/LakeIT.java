package dev.roundhouse.spark.acceptance.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.acceptance.CacheHits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What one engine writes to a typed Catalog, the other reads. */
class LakeIT {
    private static Lake lake;

    @BeforeAll
    static void start(@TempDir Path scratch) throws IOException {
        lake = new Lake(scratch);
        lake.start();
    }

    @AfterAll
    static void stop() {
        lake.close();
    }

    @Nested
    class Offload extends OffloadChecks {
        @Override
        Lake lake() {
            return lake;
        }
    }

    static List<String> icebergCatalogs() {
        return Lake.WHOLE
                ? List.of("in_database", "in_metastore", "over_rest", "on_hdfs")
                : List.of("in_database", "in_metastore");
    }

    static List<Arguments> hiveSchemas() {
        Arguments onS3 = Arguments.of("hive.on_s3", "");
        return Lake.WHOLE ? List.of(onS3, Arguments.of("hive.on_hdfs", " LOCATION 'hdfs://pair/hive'")) : List.of(onS3);
    }

    @ParameterizedTest
    @MethodSource("icebergCatalogs")
    void bothEnginesChangeAnIcebergTable(String catalog) throws SQLException {
        String table = catalog + ".sales.orders";
        spark("CREATE SCHEMA " + catalog + ".sales");
        spark("CREATE TABLE " + table
                + " (id INT, note STRING, price DECIMAL(9, 2), instant TIMESTAMP, wall TIMESTAMP_NTZ)");
        spark("INSERT INTO " + table + """
                 VALUES
                (1, 'größe', 1.25, TIMESTAMP '2024-03-10 02:30:00.123456-08:00', TIMESTAMP_NTZ '2024-03-10 02:30:00.123456'),
                (2, NULL, 2.50, TIMESTAMP '1500-01-01 00:00:00Z', TIMESTAMP_NTZ '1500-01-01 00:00:00'),
                (3, 'gone', 0, NULL, NULL)""");
        spark("UPDATE " + table + " SET price = price * 2 WHERE id = 2");
        spark("DELETE FROM " + table + " WHERE id = 3");

        String all = "SELECT * FROM " + table + " ORDER BY id";
        String first = "1|größe|1.25|2024-03-10 10:30:00.123456 UTC|2024-03-10 02:30:00.123456";
        assertThat(trino(all))
                .containsExactly(first, "2|null|5.00|1500-01-01 00:00:00.000000 UTC|1500-01-01 00:00:00.000000")
                .isEqualTo(spark(all));

        trino(
                "INSERT INTO " + table
                        + " VALUES (4, 'new', 4, TIMESTAMP '2025-01-01 00:00:00.000001 Asia/Tokyo', TIMESTAMP '2025-01-01 00:00:00.000001')");
        trino("DELETE FROM " + table + " WHERE id = 2");
        assertThat(spark(all))
                .containsExactly(first, "4|new|4.00|2024-12-31 15:00:00.000001 UTC|2025-01-01 00:00:00.000001");
    }

    @ParameterizedTest
    @MethodSource("hiveSchemas")
    void bothEnginesAddToAHiveTable(String schema, String location) throws SQLException {
        String table = schema + ".visits";
        spark("CREATE SCHEMA " + schema + location);
        spark("CREATE TABLE " + table + " (id INT, seen TIMESTAMP, day STRING) PARTITIONED BY (day)");
        spark("INSERT INTO " + table + " VALUES (1, TIMESTAMP '2024-03-10 02:30:00.123456', 'a')");

        assertThat(trino("SELECT * FROM " + table)).containsExactly("1|2024-03-10 02:30:00.123456|a");
        assertThat(spark("SELECT id FROM " + table)).containsExactly("1");

        trino("INSERT INTO " + table + " VALUES (2, TIMESTAMP '2025-01-01 00:00:00.000001', 'a'), (3, NULL, 'b')");
        assertThat(spark("SELECT * FROM " + table + " ORDER BY id"))
                .containsExactly(
                        "1|2024-03-10 02:30:00.123456 UTC|a", "2|2025-01-01 00:00:00.000001 UTC|a", "3|null|b");

        spark("CREATE TABLE " + schema + ".in_hives_syntax STORED AS ORC AS SELECT 6 AS id");
        assertThat(trino("SELECT * FROM " + schema + ".in_hives_syntax")).containsExactly("6");
        trino("CREATE TABLE " + schema + ".made_by_trino AS SELECT 7 AS id");
        assertThat(spark("SELECT * FROM " + schema + ".made_by_trino")).containsExactly("7");
    }

    @Test
    void theHiveCatalogGoesByItsOwnName() throws SQLException {
        try (Connection connection = lake.spark()) {
            rows(connection, "CREATE SCHEMA hive.named");
            rows(connection, "USE hive.named");
            assertThat(connection.getCatalog()).isEqualTo("hive");
            rows(connection, "CREATE TABLE t AS SELECT 1 AS a");
            rows(connection, "ALTER TABLE hive.named.t ADD COLUMNS (b INT)");
            rows(connection, "CREATE VIEW hive.named.v AS SELECT * FROM hive.named.t");
            assertThat(rows(connection, "SELECT * FROM v")).containsExactly("1|null");
            rows(connection, "DROP VIEW hive.named.v");
            rows(connection, "CREATE FUNCTION hive.named.twice(a INT) RETURNS INT RETURN 2 * a");
            assertThat(spark("SELECT hive.named.twice(21)")).containsExactly("42");

            assertThat(rows(connection.getMetaData().getCatalogs()))
                    .contains("hive", "in_database")
                    .doesNotContain("spark_catalog");
            assertThat(rows(connection.getMetaData().getTables("hive", "named", "%", null)))
                    .singleElement()
                    .asString()
                    .startsWith("hive|named|t|");

            rows(connection, "DROP TABLE hive.named.t");
            assertThat(trino("SHOW TABLES FROM hive.named")).isEmpty();
        }
    }

    @Test
    void trinoCanComeFirstToADatabasePreparedAsTheManualSays() throws IOException, SQLException {
        lake.database().execute("postgres", "CREATE DATABASE prepared");
        assertThatThrownBy(() -> trino("CREATE SCHEMA \"re-named\".early")).isInstanceOf(SQLException.class);

        String manual = Files.readString(Servers.ROOT.resolve("docs/catalogs.md"));
        int start = manual.indexOf("CREATE TABLE iceberg_tables");
        lake.database().execute("prepared", manual.substring(start, manual.indexOf("```", start)));
        trino("CREATE SCHEMA \"re-named\".early");
        trino("CREATE TABLE \"re-named\".early.t AS SELECT 1 AS a");

        assertThat(lake.database().execute("prepared", "SELECT catalog_name FROM iceberg_tables"))
                .isEqualTo("old");
        assertThat(spark("SELECT * FROM `re-named`.early.t")).containsExactly("1");
    }

    /** The cache is in the bucket of an Iceberg catalog. Hadoop's own settings are for the Hive catalog's server. */
    @ParameterizedTest
    @ValueSource(strings = {"in_database", "hive"})
    void aCacheOnS3NoticesTrinosWrite(String catalog) throws SQLException {
        String table = catalog + ".cached.sales";
        String total = "SELECT sum(price) FROM " + table + " WHERE shop = 1";
        spark("CREATE SCHEMA " + catalog + ".cached");
        spark("CREATE TABLE " + table + " AS SELECT 1 AS shop, 5 AS price");
        spark("CACHE TABLE " + table + " USING parquet");
        try (Connection connection = lake.spark()) {
            CacheHits hits =
                    new CacheHits(connection, (catalog.equals("hive") ? "spark_catalog" : catalog) + ".cached.sales");
            assertThat(hits.valueOf(total)).isEqualTo("5");

            trino("INSERT INTO " + table + " VALUES (1, 7)");
            assertThat(spark(total)).containsExactly("12");
            assertThat(hits.state()).isEqualTo("stale");

            spark("REFRESH CACHE " + table);
            assertThat(hits.valueOf(total)).isEqualTo("12");
        }
        assertThatThrownBy(() -> spark("SELECT * FROM binaryFile.`s3a://first/c*`"))
                .hasMessageContaining("files of the relational cache");
    }

    @Test
    void aTableOnS3IsSearchedForOrphans() throws SQLException {
        spark("CREATE SCHEMA in_database.tidy");
        spark("CREATE TABLE in_database.tidy.t AS SELECT 1 AS a");

        assertThat(spark("CALL in_database.system.remove_orphan_files(table => 'tidy.t', prefix_listing => true)"))
                .isEmpty();
        assertThat(spark("SELECT a FROM in_database.tidy.t")).containsExactly("1");
    }

    @Test
    void statementsShareTheirConnectionsToTheDatabase() throws SQLException {
        spark("SHOW SCHEMAS IN in_database");
        String sessions = "SELECT pid FROM pg_stat_activity WHERE application_name LIKE '%JDBC%' ORDER BY pid";
        String before = lake.database().execute("postgres", sessions);

        for (int i = 0; i < 5; i++) {
            spark("SHOW SCHEMAS IN in_database");
        }
        assertThat(lake.database().execute("postgres", sessions)).isNotEmpty().isEqualTo(before);
    }

    @Test
    void sqlShowsNoSecret() throws SQLException {
        spark("CREATE SCHEMA in_database.shown");
        spark("CREATE TABLE in_database.shown.t AS SELECT 1 AS a");
        StringBuilder shown = new StringBuilder();
        for (String sql : List.of(
                "DESCRIBE EXTENDED in_database.shown.t",
                "SHOW CREATE TABLE in_database.shown.t",
                "EXPLAIN EXTENDED SELECT * FROM in_database.shown.t",
                "DESCRIBE SCHEMA EXTENDED hive.default",
                "SET",
                "SET spark.sql.catalog.in_database.s3.access-key-id",
                "SET spark.hadoop.fs.s3a.secret.key",
                "SET fs.s3a.secret.key",
                "SELECT '${spark.sql.catalog.in_database.jdbc.password}'")) {
            try {
                shown.append(spark(sql));
            } catch (SQLException refusal) {
                shown.append(refusal.getMessage());
            }
        }
        assertThat(shown).contains("s3://first/warehouse/shown/t").doesNotContain(lake.secretValues());
    }

    static List<String> spark(String sql) throws SQLException {
        try (Connection connection = lake.spark()) {
            return rows(connection, sql);
        }
    }

    static List<String> trino(String sql) throws SQLException {
        try (Connection connection = lake.trino()) {
            return rows(connection, sql);
        }
    }

    static List<String> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
        }
    }

    private static List<String> rows(ResultSet results) throws SQLException {
        try (results) {
            List<String> rows = new ArrayList<>();
            while (results.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    values.add(results.getString(column));
                }
                rows.add(String.join("|", values));
            }
            return rows;
        }
    }
}
