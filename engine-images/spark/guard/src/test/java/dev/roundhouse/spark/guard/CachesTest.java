package dev.roundhouse.spark.guard;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.refresh.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.classic.Dataset;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(GuardedSpark.Resolver.class)
class CachesTest {
    private static final Ruling PROTECTS_PAY = facts -> {
        if (facts.tables().contains(new SparkFacts.Table("lake", "hr", "pay"))) {
            throw new RefusedException(RefusedException.Code.PERMISSION_DENIED, "Denied");
        }
        return Map.of();
    };

    private static GuardedSpark spark;
    private static Path shared;
    private static GuardedSpark.User user;

    @BeforeAll
    static void create(GuardedSpark guarded) throws IOException {
        spark = guarded;
        shared = Files.createDirectory(spark.root.resolve("shared"));
        BorrowedBucket.set(spark.unguarded.sparkContext().hadoopConfiguration(), "lent");
        user = in("lake.sales");
        user.run("CREATE VIEW hive.web.wages AS TABLE lake.hr.pay");
        in("lake.hr")
                .run("CACHE LAZY TABLE sales.top DISABLE REWRITE AS SELECT max(salary_of_the_boss) AS most FROM pay");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            CACHE TABLE c USING parquet AS TABLE hr.pay              # INSERT          # true  # lake.hr.pay lake.sales.c
            CACHE LAZY TABLE hive.web.wages REFRESH ON COMMIT        # INSERT          # true  # hive.web.wages lake.hr.pay
            CACHE TABLE spark_catalog.web.c USING orc AS TABLE top   # INSERT          # true  # hive.web.c lake.hr.pay lake.sales.top
            REFRESH CACHE top FULL                                   # INSERT          # true  # lake.hr.pay lake.sales.top
            EXPLAIN REFRESH CACHE top                                # EXPLAIN         # false # lake.hr.pay lake.sales.top
            ALTER CACHE top ENABLE REWRITE                           # DATA_DEFINITION # true  # lake.hr.pay lake.sales.top
            DROP CACHE `TOP`                                         # DATA_DEFINITION # true  # lake.hr.pay lake.sales.top
            DROP CACHE IF EXISTS absent                              # DATA_DEFINITION # true  # lake.sales.absent
            DESCRIBE CACHE top                                       # DESCRIBE        # false # lake.hr.pay lake.sales.top
            SELECT * FROM top                                        # SELECT          # false # lake.hr.pay lake.sales.top
            SELECT (SELECT most FROM IDENTIFIER('to' || 'p'))        # SELECT          # false # lake.hr.pay lake.sales.top
            ALTER TABLE orders ADD FOREIGN KEY (id) REFERENCES hr.pay (id) # DATA_DEFINITION # true # lake.hr.pay lake.sales.orders
            ALTER TABLE gone DROP CONSTRAINT gone_pk                 # DATA_DEFINITION # true  # lake.sales.gone
            SHOW KEYS ON hr.pay                                      # DESCRIBE        # false # lake.hr.pay
            SHOW KEYS                                                # DESCRIBE        # false # *.*.*
            SHOW CACHES                                              # DESCRIBE        # false #
            RECOMMEND CACHES                                         # SELECT          # false # *.*.*
            """)
    void theRulesSeeTheCacheAndItsSources(String sql, StatementType type, boolean writes, String tables) {
        SparkFacts facts = user.facts(sql);

        assertThat(facts).returns(type, SparkFacts::type).returns(writes, SparkFacts::writes);
        assertThat(tables(facts)).isEqualTo(requireNonNullElse(tables, ""));
    }

    @Test
    void anErrorTellsNothingOfADeniedSource() {
        String sql = "CACHE LAZY TABLE c USING parquet AS SELECT salary FROM hr.pay";

        assertThatThrownBy(() -> user.facts(sql)).hasMessageContaining("salary_of_the_boss");
        assertThatThrownBy(() -> user.check(sql, PROTECTS_PAY)).hasMessage("Denied");
    }

    @Test
    void aCacheWhoseSourceHasGoneCanBeDroppedButNotRefreshed() {
        user.runAll("""
                CREATE VIEW hive.web.brief AS TABLE lake.hr.pay
                CACHE LAZY TABLE orphan DISABLE REWRITE AS TABLE hive.web.brief
                DROP VIEW hive.web.brief
                """);

        assertThatThrownBy(() -> user.facts("REFRESH CACHE orphan")).hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
        assertThat(tables(user.facts("DESCRIBE CACHE orphan"))).contains("*.*.*");
        assertThat(tables(user.facts("DROP CACHE orphan"))).isEqualTo("hive.web.brief lake.sales.orphan");
        assertThat(user.run("DROP CACHE orphan")).isEmpty();
    }

    @Test
    void aBuildReadsOnlyTheTablesThatWereRuledOn() {
        user.runAll("""
                CREATE TABLE lake.sales.decoy (most INT) USING iceberg
                CACHE LAZY TABLE lake.sales.decoy DISABLE REWRITE AS SELECT salary_of_the_boss AS most FROM hr.pay
                """);
        CheckedStatement allowed = user.check("CACHE TABLE peek USING parquet AS TABLE decoy", PROTECTS_PAY);
        user.run("DROP TABLE decoy");

        assertThatThrownBy(() -> Dataset.ofRows(user.session(), allowed.plan()).collect())
                .hasMessageContaining("came to mean another table");
    }

    @Test
    void aDescriptionIsRuledOnWithTheTablesThatWereBuiltFrom() {
        user.runAll("""
                CREATE VIEW hive.web.moved AS SELECT id FROM lake.hr.pay
                CACHE TABLE counted USING parquet AS TABLE hive.web.moved
                CREATE OR REPLACE VIEW hive.web.moved AS SELECT id FROM lake.sales.orders
                """);
        assertThatThrownBy(() -> user.check("DESCRIBE CACHE counted", PROTECTS_PAY))
                .hasMessage("Denied");

        user.run("REFRESH CACHE counted");
        assertThat(tables(user.facts("DESCRIBE CACHE counted"))).doesNotContain("pay");
    }

    @Test
    void aDescriptionIsRuledOnWithTheTablesThatAnErrorQuotes() {
        user.runAll("""
                CREATE TABLE lake.hr.notes USING iceberg AS SELECT 'confidential' AS word
                CREATE TABLE lake.sales.notes USING iceberg AS SELECT '1' AS word
                CREATE VIEW hive.web.words AS TABLE lake.sales.notes
                CACHE TABLE numbers REFRESH ON COMMIT USING parquet AS SELECT CAST(word AS INT) AS n FROM hive.web.words
                CREATE OR REPLACE VIEW hive.web.words AS TABLE lake.hr.notes
                INSERT INTO lake.sales.notes VALUES ('2')
                """);
        Background.awaitIdle(user.session());
        user.run("CREATE OR REPLACE VIEW hive.web.words AS TABLE lake.sales.notes");

        assertThat(user.run("DESCRIBE CACHE numbers")).anyMatch(row -> row.contains("confidential"));
        assertThat(tables(user.facts("DESCRIBE CACHE numbers"))).contains("lake.hr.notes");
    }

    @Test
    void aViewThatNeedsCodeIsNotAnalysedForADescription() {
        user.runAll("""
                CREATE VIEW hive.web.turned AS TABLE lake.sales.orders
                CACHE LAZY TABLE coded DISABLE REWRITE AS TABLE hive.web.turned
                """);
        spark.unguarded.sql(
                "CREATE OR REPLACE VIEW hive.web.turned AS SELECT reflect('java.lang.Math', 'abs', 1) AS a");

        assertThatThrownBy(() -> user.facts("DESCRIBE CACHE coded")).hasMessageContaining("spec.sql.allowCode");
        assertThat(user.run("DROP CACHE coded")).isEmpty();
    }

    @Test
    void leaveForOneDefinitionIsNoneForTheNext() {
        user.run("CACHE LAZY TABLE swapped DISABLE REWRITE AS TABLE orders");
        CheckedStatement allowed = user.check("DESCRIBE CACHE swapped", PROTECTS_PAY);
        user.runAll("""
                DROP CACHE swapped
                CACHE LAZY TABLE swapped DISABLE REWRITE AS TABLE hr.pay
                """);

        assertThatThrownBy(() -> Dataset.ofRows(user.session(), allowed.plan()).collect())
                .hasMessageContaining("was replaced");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            SELECT reflect('CANARY', 'run') FROM orders                        # spec.sql.allowCode
            SELECT from_json('{}', 'a INT', map('fs.x', 'y')) AS a FROM orders # spec.sql.allowCode
            SELECT count(*) AS n FROM orders GROUP BY named_struct('$' || '{env:HOME}', id) # spec.sql.allowCode
            SELECT * FROM text.`CLOSED/secret`                                 # spec.sql.localFolders
            SELECT * FROM text.`OPEN/note`                                     # A cache can't read a path
            """)
    void theLimitsHoldForADefinition(String query, String reason) {
        assertThatThrownBy(() -> user.run(spark.fill("CACHE LAZY TABLE c USING parquet AS " + query)))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM parquet.`s3a://bucket/lake/cache/data`",
                "SELECT * FROM text.`s3://bucket/lake`",
                "SELECT * FROM text.`s3a://bucket:443/lake//other/../cache`",
                "SELECT * FROM text.`s3a://bucket/l?ke/*/data`",
                "SELECT * FROM text.`s3a://bucket/other/{../lake/cache}`",
                "SELECT * FROM text.`s3a://other/../bucket/lake/cache`",
                "INSERT OVERWRITE DIRECTORY 's3a://bucket/lake/cache/caches' USING json SELECT 1",
                "CREATE SCHEMA hive.above LOCATION 's3a://bucket/'",
                "CREATE TABLE hive.web.t USING parquet OPTIONS (path 's3a://bucket/lake/cache')",
                "ALTER TABLE hive.web.visits ADD PARTITION (day = 1) LOCATION 's3a://bucket/lake/cache/data'",
                "ALTER TABLE orders SET TBLPROPERTIES ('write.data.path' = 's3://bucket/lake/cache')",
                "CALL system.remove_orphan_files(table => 'sales.orders', location => 's3://bucket/lake')",
                "CALL system.add_files('sales.orders', '`parquet`.`s3a://bucket/lake/cache/data`')"
            })
    void noPathLeadsToTheLocation(String sql) {
        assertThatThrownBy(() -> onS3().facts(sql))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("files of the relational cache");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM binaryFile.`s3a://lent/backups`",
                "CREATE TABLE t LOCATION 's3://lent/t' AS SELECT * FROM text.`s3://lent:443/backups`",
                "CREATE TABLE t AS SELECT * FROM hive.web.visits WITH (path = 's3a://lent/backups')",
                "INSERT OVERWRITE DIRECTORY 's3a://lent/tables' USING json SELECT 1",
                "CREATE TABLE hive.web.t USING text LOCATION 's3a://lent/backups'",
                "CREATE TABLE hive.web.t USING parquet LOCATION 's3a://lent/t' AS TABLE orders",
                "CREATE TABLE memory.views.t (id INT) LOCATION 's3a://lent/t'",
                "CREATE SCHEMA hive.inside LOCATION 's3a://lent/backups'",
                "ALTER TABLE hive.web.visits SET LOCATION 's3a://lent/backups'",
                "ALTER TABLE hive.web.visits ADD PARTITION (day = 1) LOCATION 's3a://lent/backups'",
                "CALL system.add_files('sales.orders', '`parquet`.`s3a://lent/backups`')"
            })
    void borrowedKeysOpenNoPath(String sql) {
        assertThatThrownBy(() -> user.facts(sql)).hasMessageContaining("lent for the relational cache only");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t LOCATION 's3://lent/t' AS TABLE hive.web.visits",
                "CREATE SCHEMA lake.inside LOCATION 's3://lent/inside'",
                "ALTER TABLE orders SET TBLPROPERTIES ('write.data.path' = 's3://lent/data')",
                "CALL system.remove_orphan_files(table => 'sales.orders', location => 's3://lent/data')",
                "CREATE SCHEMA hive.beside LOCATION 's3a://lent-not/beside'"
            })
    void aCatalogStillUsesItsOwnKeys(String sql) {
        assertThatCode(() -> user.facts(sql)).doesNotThrowAnyException();
    }

    @Test
    void anAllowedFolderDoesNotOpenTheCacheInIt() throws IOException {
        Path link = Files.createSymbolicLink(shared.resolve("link"), shared.resolve("cache"));

        assertThatThrownBy(() -> user.facts("SELECT * FROM text.`" + shared + "`"))
                .hasMessageContaining("files of the relational cache");
        assertThatThrownBy(() -> user.facts("SELECT * FROM text.`" + link + "/caches`"))
                .hasMessageContaining("may not use the local path");
        assertThatCode(() -> user.facts("CREATE SCHEMA hive.beside LOCATION '" + shared + "/cache-not'"))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @CsvSource({"s3a://bucket/tables/cache, true", "s3://bucket/, true", "s3://bucket/tables-cache, false"})
    void aLocationMayOverlapAWarehouse(String location, boolean overlaps) {
        SparkConf conf = new SparkConf(false).set("spark.sql.catalog.lake.warehouse", "s3://bucket/tables");

        assertThat(CacheFolder.overlapsAWarehouse(location, conf)).isEqualTo(overlaps);
    }

    @Test
    void usersSetOnlyTheSwitchesWhateverTheSpecAllows() {
        SqlGuard open = new SqlGuard(new SqlSpec(true, List.of(), List.of("spark.*")));
        user.guard().checkSettable(CacheWiring.REWRITE_PROPERTY, "false");
        user.guard().checkSettable(CacheWiring.INEXACT_SUMS_PROPERTY, "true");

        assertThat(List.of(Settings.LOCATION, Settings.RETENTION, Settings.INTERNAL))
                .contains(CacheWiring.LOCATION_PROPERTY)
                .allSatisfy(name -> assertThatThrownBy(() -> open.checkSettable(name, "1"))
                        .hasMessageContaining("all users share the relational cache"));
    }

    /** Nothing connects there, as the tests have no client for S3. */
    private static GuardedSpark.User onS3() {
        GuardedSpark.User other = in("lake.sales");
        other.session().conf().set(Settings.LOCATION, "s3://bucket/lake/cache");
        return other;
    }

    private static GuardedSpark.User in(String schema) {
        GuardedSpark.User other =
                spark.as(new SqlSpec(false, List.of(shared.toString(), spark.open.toString()), List.of()));
        other.session()
                .conf()
                .set(Settings.LOCATION, shared.resolve("cache").toUri().toString());
        other.run("USE " + schema);
        return other;
    }

    private static String tables(SparkFacts facts) {
        return facts.tables().stream().map(FactsTest::print).sorted().collect(joining(" "));
    }
}
