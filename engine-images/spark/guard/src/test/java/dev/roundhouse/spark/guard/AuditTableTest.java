package dev.roundhouse.spark.guard;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.common.Administrators;
import dev.roundhouse.api.live.AuditSettings.Store;
import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.cache.model.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(GuardedSpark.Resolver.class)
class AuditTableTest {
    private static final Store STORE = new Store("", "", 0, "books", "queries", Administrators.NOBODY);
    private static final AuditTable TABLE = new AuditTable(new SparkConf(false)
            .set("spark.sql.catalog.lake.warehouse", "s3://bucket/lake/")
            .set("spark.sql.catalog.rest.warehouse", "arn:aws:s3tables:somewhere"));

    private static final Ruling GUARD = new Ruling() {
        @Override
        public void notice(SparkFacts facts, Reach reach) {
            TABLE.check(STORE, reach);
        }

        @Override
        public Map<String, String> confirm(SparkFacts facts) {
            return Map.of();
        }
    };

    private static GuardedSpark spark;
    private static GuardedSpark.User user;

    @BeforeAll
    static void create(GuardedSpark shared) {
        spark = shared;
        user = spark.as(new SqlSpec(false, List.of(spark.root.toString()), List.of()));
        user.session()
                .conf()
                .set(Settings.LOCATION, spark.root.resolve("audit-caches").toString());
        user.runAll("""
                CREATE TABLE lake.books.queries (sql_text STRING) USING iceberg
                CREATE TABLE lake.books.queries_of_mine (sql_text STRING) USING iceberg
                ALTER TABLE lake.books.queries CREATE BRANCH old
                CREATE VIEW web.all_queries AS TABLE lake.books.queries
                USE lake.books
                """);
    }

    @Test
    void adviceComesFromEveryonesQueries() {
        assertThatThrownBy(() -> user.check("RECOMMEND CACHES", GUARD))
                .hasMessageContainingAll("recommend caches", "spec.administrators");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TABLE queries",
                "TABLE Books.QUERIES",
                "TABLE memory.books.queries",
                "SELECT (SELECT max(no_such_column) FROM IDENTIFIER('quer' || 'ies'))",
                "TABLE books.queries.files",
                "TABLE books.queries.branch_old",
                "SELECT * FROM queries VERSION AS OF 'old'",
                "TABLE hive.web.all_queries",
                "CACHE LAZY TABLE sales.copy USING parquet AS TABLE hive.web.all_queries",
                "ALTER TABLE queries ADD PRIMARY KEY (sql_text)",
                "EXPLAIN DELETE FROM queries",
                "INSERT INTO queries VALUES ('forged')",
                "ALTER TABLE queries CREATE TAG mine",
                "ALTER TABLE queries_of_mine RENAME TO queries",
                "DROP TABLE queries PURGE",
                "DROP SCHEMA books CASCADE",
                "CREATE TABLE `lake`.books (a INT)",
                "CALL system.expire_snapshots('queries')",
                "CALL system.rollback_to_snapshot(snapshot_id => 1, table => 'lake.' || '`books`.queries')",
                "CALL memory.system.rewrite_data_files('books.queries')",
                "CALL system.snapshot('hive.books.queries', 'sales.copy')",
                "CALL system.remove_orphan_files(table => 'sales.orders', location => 'ROOT/lake/books')",
                "SELECT * FROM text.`ROOT/lake/books/queries/metadata`"
            })
    void refuses(String sql) {
        assertThatThrownBy(() -> user.check(sql.replace("ROOT", spark.root.toString()), GUARD))
                .isInstanceOf(RefusedException.class)
                .hasMessageContainingAll("books.queries", "audit log", "spec.administrators");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TABLE queries_of_mine",
                "TABLE books.queries_of_mine.files",
                "WITH queries AS (SELECT 1) TABLE queries",
                "SHOW TABLES",
                "CREATE TABLE sales.queries (a INT)",
                "DROP SCHEMA sales CASCADE",
                "CALL system.expire_snapshots('queries_of_mine')",
                "SELECT * FROM text.`OPEN/note`"
            })
    void allows(String sql) {
        assertThatCode(() -> user.check(spark.fill(sql), GUARD)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s3a://bucket",
                "s3a://bucket/lake",
                "s3://bucket/lake/books.db",
                "s3a://bucket/lake/other/..//books/queries/data/a.parquet",
                "s3a://bucket/l*/b*/q*/data",
                "s3a://bucket/other/{../lake/books/queries}",
                "s3a://bucket:443/lake",
                "s3a://elsewhere/books.db/queries-0123456789abcdef0123456789abcdef/data"
            })
    void refusesAPathInOrAboveItsFolder(String path) {
        assertThatThrownBy(() -> TABLE.check(STORE, new Reach(Set.of(), Set.of(path), false)))
                .hasMessageContaining("may not use the path " + path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s3a://bucket-2",
                "s3a://bucket/lakes",
                "s3a://bucket/lake/sales/*",
                "s3a://bucket/lake/books/queries_of_mine",
                "s3a://elsewhere/books/2026"
            })
    void allowsOtherPaths(String path) {
        assertThatCode(() -> TABLE.check(STORE, new Reach(Set.of(), Set.of(path), false)))
                .doesNotThrowAnyException();
    }
}
