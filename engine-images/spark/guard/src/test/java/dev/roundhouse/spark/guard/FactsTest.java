package dev.roundhouse.spark.guard;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.api.spark.SqlSpec;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(GuardedSpark.Resolver.class)
class FactsTest {
    private static final Ruling PROTECTS_PAY = facts -> {
        if (facts.tables().contains(new SparkFacts.Table("lake", "hr", "pay"))
                || facts.tables().contains(SparkFacts.Table.ANY)) {
            throw new RefusedException(RefusedException.Code.PERMISSION_DENIED, "Denied");
        }
        return Map.of();
    };

    private final GuardedSpark spark;

    FactsTest(GuardedSpark spark) {
        this.spark = spark;
    }

    @BeforeAll
    static void createViews(GuardedSpark spark) {
        spark.user.runAll("""
                CREATE VIEW web.pay AS SELECT * FROM lake.hr.pay
                CREATE VIEW web.recent AS SELECT * FROM web.visits
                CREATE VIEW memory.views.pay AS WITH a AS (SELECT * FROM lake.hr.pay) SELECT * FROM a
                CREATE FUNCTION web.top() RETURNS INT RETURN SELECT max(salary_of_the_boss) FROM lake.hr.pay
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            SELECT 1                                                        # SELECT #
            SELECT * FROM orders                                            # SELECT # lake.sales.orders
            SELECT * FROM `hr`.`pay` LATERAL VIEW explode(array(1)) AS a    # SELECT # lake.hr.pay
            FROM orders |> JOIN spark_catalog.web.visits USING (id)         # SELECT # hive.web.visits lake.sales.orders
            WITH orders AS (SELECT 1) SELECT * FROM orders                  # SELECT #
            WITH RECURSIVE r(n) AS (SELECT id FROM hr.pay UNION ALL SELECT n FROM r) SELECT * FROM r # SELECT # lake.hr.pay
            SELECT 1 FROM orders WHERE id IN (SELECT id FROM hr.pay)        # SELECT # lake.hr.pay lake.sales.orders
            SELECT * FROM IDENTIFIER('h' || 'r.pay')                        # SELECT # lake.hr.pay
            SELECT * FROM hr.pay.files                                      # SELECT # lake.hr.pay
            SELECT * FROM hr.pay.changes                                    # SELECT # lake.hr.pay
            SELECT * FROM hr.pay.branch_audit                               # SELECT # lake.hr.pay
            SELECT * FROM hr.pay VERSION AS OF 'audit'                      # SELECT # lake.hr.pay
            SELECT * FROM spark_catalog.web.pay                             # SELECT # hive.web.pay lake.hr.pay
            SELECT * FROM spark_catalog.web.recent                          # SELECT # hive.web.recent hive.web.visits
            SELECT * FROM hive.web.recent                                   # SELECT # hive.web.recent hive.web.visits
            INSERT INTO hive.web.visits VALUES (1, 1)                       # INSERT! # hive.web.visits
            SELECT * FROM memory.views.pay                                  # SELECT # lake.hr.pay memory.views.pay
            SELECT spark_catalog.web.top()                                  # SELECT # lake.hr.pay
            SELECT * FROM text.`OPEN/note`                                  # SELECT # *.*.*
            EXPLAIN DELETE FROM hr.pay                                      # EXPLAIN # lake.hr.pay
            DESCRIBE hr.pay                                                 # DESCRIBE # lake.hr.pay
            DESCRIBE QUERY TABLE hr.pay                                     # DESCRIBE # lake.hr.pay
            SHOW CREATE TABLE memory.views.pay                              # DESCRIBE # memory.views.pay
            SHOW TABLES IN hr                                               # DESCRIBE #
            SHOW TABLE EXTENDED IN hr LIKE '*'                              # DESCRIBE # lake.hr.*
            SHOW TABLE EXTENDED LIKE '*'                                    # DESCRIBE # lake.sales.*
            USE hr                                                          # SESSION #
            INSERT OVERWRITE orders TABLE hr.pay                            # INSERT! # lake.hr.pay lake.sales.orders
            INSERT INTO IDENTIFIER('hr.' || 'pay') VALUES (1, 1)            # INSERT! # lake.hr.pay
            INSERT INTO hr.pay.branch_audit VALUES (1, 1)                   # INSERT! # lake.hr.pay
            INSERT INTO orders REPLACE WHERE id = 1 VALUES (1, 1)           # INSERT! # lake.sales.orders
            WITH a AS (SELECT 1, 1) INSERT INTO orders TABLE a              # INSERT! # lake.sales.orders
            FROM orders INSERT INTO orders SELECT * INSERT INTO hr.pay SELECT * # INSERT! # lake.hr.pay lake.sales.orders
            INSERT OVERWRITE DIRECTORY 'OPEN/out' USING csv SELECT 1        # INSERT! # *.*.*
            CREATE TABLE t AS TABLE hr.pay                                  # INSERT! # lake.hr.pay lake.sales.t
            UPDATE orders SET total = (SELECT max(id) FROM hr.pay)          # UPDATE! # lake.hr.pay lake.sales.orders
            DELETE FROM orders                                              # DELETE! # lake.sales.orders
            MERGE INTO orders o USING hr.pay p ON o.id = p.id WHEN MATCHED THEN DELETE # MERGE! # lake.hr.pay lake.sales.orders
            ANALYZE TABLES IN spark_catalog.web COMPUTE STATISTICS          # ANALYZE! # hive.web.*
            CALL system.expire_snapshots('sales.orders')                    # CALL! # lake.*.*
            CALL system.add_files('sales.orders', 'spark_catalog.web.visits') # CALL! # *.*.* lake.*.*
            CREATE TABLE t (a INT) LOCATION 'OPEN/t'                        # DATA_DEFINITION! # *.*.* lake.sales.t
            CREATE TABLE web.t LIKE web.visits                              # DATA_DEFINITION! # hive.web.t hive.web.visits
            CREATE VIEW memory.views.v AS TABLE lake.hr.pay                 # DATA_DEFINITION! # lake.hr.pay memory.views.v
            CREATE FUNCTION spark_catalog.web.f(a INT) RETURNS INT RETURN SELECT max(id) + a FROM hr.pay # DATA_DEFINITION! # hive.web.f lake.hr.pay
            CREATE FUNCTION hive.web.f(a INT) RETURNS BOOLEAN RETURN f.a IN (SELECT id FROM hr.pay) # DATA_DEFINITION! # hive.web.f lake.hr.pay
            CREATE FUNCTION hive.web.f(a INT DEFAULT 1) RETURNS TABLE RETURN SELECT (SELECT max(id) FROM hr.pay) AS b FROM orders WHERE id = a # DATA_DEFINITION! # hive.web.f lake.hr.pay lake.sales.orders
            CREATE FUNCTION hive.web.f(a INT) RETURNS INT RETURN SELECT a + spark_catalog.web.top() # DATA_DEFINITION! # hive.web.f lake.hr.pay
            DROP FUNCTION spark_catalog.web.top                             # DATA_DEFINITION! # hive.web.top
            DESCRIBE FUNCTION spark_catalog.web.top                         # DESCRIBE # hive.web.top
            DESCRIBE FUNCTION abs                                           # DESCRIBE #
            DROP VIEW memory.views.pay                                      # DATA_DEFINITION! # memory.views.pay
            DROP TABLE IF EXISTS hr.missing                                 # DATA_DEFINITION! # lake.hr.missing
            TRUNCATE TABLE orders                                           # DATA_DEFINITION! # lake.sales.orders
            ALTER TABLE hr.pay RENAME TO wages                              # DATA_DEFINITION! # lake.hr.pay lake.hr.wages
            ALTER TABLE orders RENAME TO hr.orders                          # DATA_DEFINITION! # lake.hr.orders lake.sales.orders
            ALTER TABLE hr.pay CREATE TAG a                                 # DATA_DEFINITION! # lake.hr.pay
            ALTER TABLE hr.pay ADD PARTITION FIELD id                       # DATA_DEFINITION! # lake.hr.pay
            ALTER TABLE hr.pay WRITE ORDERED BY id                          # DATA_DEFINITION! # lake.hr.pay
            DROP SCHEMA hr CASCADE                                          # DATA_DEFINITION! # lake.hr.*
            DROP SCHEMA IDENTIFIER('h' || 'r') CASCADE                      # DATA_DEFINITION! # lake.hr.*
            """)
    void facts(String sql, String typeAndWrites, @Nullable String tables) {
        spark.user.run("USE lake.sales");
        try {
            SparkFacts facts = spark.user.facts(spark.fill(sql));
            assertThat(facts.type() + (facts.writes() ? "!" : "")).isEqualTo(typeAndWrites);
            assertThat(facts.tables().stream().map(FactsTest::print).sorted().collect(joining(" ")))
                    .isEqualTo(requireNonNullElse(tables, ""));
        } finally {
            spark.user.run("USE spark_catalog.default");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lake.hr.pay", "web.pay", "memory.views.pay", "IDENTIFIER('lake.' || 'hr.pay')"})
    void anErrorTellsNothingOfADeniedTable(String table) {
        String sql = "SELECT salary FROM " + table;
        assertThatThrownBy(() -> spark.user.facts(sql)).hasMessageContaining("salary_of_the_boss");
        assertThatThrownBy(() -> spark.user.check(sql, PROTECTS_PAY)).hasMessage("Denied");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hive.web", "spark_catalog.web"})
    void theSessionCatalogGoesByItsAlias(String schema) {
        GuardedSpark.User user = spark.as(SqlSpec.DEFAULT);
        user.run("USE " + schema);
        assertThat(user.facts("SELECT * FROM visits").tables())
                .containsExactly(new SparkFacts.Table("hive", "web", "visits"));
    }

    @Test
    void aPathIsRuledOnBeforeItIsOpened() {
        String sql = spark.fill("SELECT * FROM json.`OPEN/note`");
        int before = jobs();
        assertThatThrownBy(() -> spark.user.check(sql, PROTECTS_PAY)).hasMessage("Denied");
        assertThat(jobs()).isEqualTo(before);
        spark.user.facts(sql);
        assertThat(jobs()).isNotEqualTo(before);
    }

    @Test
    void theCallerCanKeepAPathFromBeingOpened() {
        SqlGuard guard = spark.user.guard();
        var parsed = guard.parse(spark.user.session(), spark.fill("SELECT (SELECT count(*) FROM json.`OPEN/note`)"));
        RuntimeException later = new IllegalStateException();
        int before = jobs();
        assertThatThrownBy(() -> guard.check(spark.user.session(), parsed, Ruling.NOT_NEEDED, () -> {
                    throw later;
                }))
                .isSameAs(later);
        assertThat(jobs()).isEqualTo(before);
    }

    @Test
    void describingAWriteWritesNothing() {
        SqlGuard guard = spark.user.guard();
        var parsed = guard.parse(spark.user.session(), "INSERT INTO lake.hr.pay VALUES (NULL, NULL)");
        assertThat(guard.describe(spark.user.session(), parsed, Ruling.NOT_NEEDED, () -> {})
                        .facts())
                .isEqualTo(new SparkFacts(
                        StatementType.DESCRIBE, false, Set.of(new SparkFacts.Table("lake", "hr", "pay"))));
    }

    @Test
    void aBodyThatIsNotResolvedDoesNotPass() {
        assertThatThrownBy(() -> spark.user.facts(
                        "CREATE FUNCTION web.f() RETURNS BOOLEAN RETURN a IN (SELECT id FROM lake.hr.pay)"))
                .hasMessageContaining("UNRESOLVED_COLUMN");
    }

    @Test
    void checkingRunsNothing() {
        spark.user.runAll("""
                CREATE TABLE lake.sales.kept (a INT)
                INSERT INTO lake.sales.kept VALUES (1)
                """);
        String first = spark.user
                .run("SELECT snapshot_id FROM lake.sales.kept.snapshots")
                .getFirst();
        spark.user.run("INSERT INTO lake.sales.kept VALUES (2)");
        String rollBack = "CALL lake.system.rollback_to_snapshot('sales.kept', " + first + ")";

        Stream.of(rollBack, "DROP TABLE lake.sales.kept", "DELETE FROM lake.sales.kept")
                .forEach(spark.user::facts);
        spark.user.run("EXPLAIN " + rollBack);
        assertThat(spark.user.run("TABLE lake.sales.kept")).hasSize(2);

        spark.user.run(rollBack);
        assertThat(spark.user.run("TABLE lake.sales.kept")).containsExactly("1");
    }

    private int jobs() {
        return spark.unguarded.sparkContext().dagScheduler().numTotalJobs();
    }

    static String print(SparkFacts.Table table) {
        return Stream.of(table.catalog(), table.schema(), table.name())
                .map(part -> requireNonNullElse(part, "*"))
                .collect(joining("."));
    }
}
