package dev.roundhouse.spark.acceptance.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.acceptance.CacheHits;
import dev.roundhouse.spark.acceptance.SharedSpark;
import dev.roundhouse.spark.testing.ManagedRouter;
import dev.roundhouse.spark.testing.SparkProcess;
import io.trino.jdbc.TrinoDriver;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real router's rules on caches whose names are in an open schema. */
@ExtendWith(SharedSpark.Resolver.class)
class CacheRulesIT {
    private static final String SPEC = """
            {'authentication': {'type': 'None'},
             'rules': [
              {'name': 'admins', 'match': {'users': ['root']}, 'route': 'etl'},
              {'name': 'plans', 'match': {'users': ['planner'], 'statementTypes': ['EXPLAIN']}, 'route': 'etl'},
              {'name': 'payroll', 'match': {'tables': ['lake.closed.*']}, 'deny': 'Not here.'},
              {'name': 'read-only', 'match': {'users': ['reader'], 'writes': true}, 'deny': 'You may only read.'},
              {'name': 'rest', 'route': 'etl'}]}
            """;
    private static final String TOP_PAY = "SELECT max(salary) FROM lake.closed.pay";

    @TempDir
    static Path folder;

    private static SharedSpark spark;
    private static ManagedRouter router;

    @BeforeAll
    static void start(SharedSpark shared) throws Exception {
        spark = shared;
        int livePort = SparkProcess.freePort();
        router = new ManagedRouter(
                folder, new ManagedRouter.Table(SPEC, Map.of(), spark.process(), true), livePort, livePort);
        router.awaitStarted();
        run("root", "CREATE TABLE lake.closed.pay AS SELECT 1 AS team, 98765 AS salary");
        run("root", "CREATE TABLE lake.open.orders AS SELECT 1 AS team, 5 AS price");
        run(
                "root",
                "CACHE TABLE lake.open.wages USING parquet AS SELECT team, max(salary) AS top FROM lake.closed.pay GROUP BY team");
        run(
                "ana",
                "CACHE TABLE lake.open.prices USING parquet AS SELECT team, sum(price) AS total FROM lake.open.orders GROUP BY team");
    }

    @AfterAll
    static void stop() {
        router.close();
    }

    @Test
    void whoeverMayReadTheSourcesHits() throws SQLException {
        try (Connection root = connect("root");
                Connection reader = connect("reader")) {
            assertThat(new CacheHits(root, "wages").valueOf(TOP_PAY)).isEqualTo("98765");
            assertThat(new CacheHits(reader, "prices").valueOf("SELECT sum(price) FROM lake.open.orders"))
                    .isEqualTo("5");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TOP_PAY,
                "SELECT top FROM lake.open.wages",
                "SELECT no_such_column FROM lake.open.wages",
                "DESCRIBE QUERY TABLE lake.open.wages",
                "DESCRIBE CACHE lake.open.wages",
                "REFRESH CACHE lake.open.wages",
                "ALTER CACHE lake.open.wages DISABLE REWRITE",
                "DROP CACHE lake.open.wages",
                "CACHE LAZY TABLE lake.open.mine USING parquet AS TABLE lake.open.wages",
                "CACHE TABLE lake.closed.mine USING parquet AS TABLE lake.open.orders",
                "ALTER TABLE lake.open.orders ADD FOREIGN KEY (price) REFERENCES lake.closed.pay (salary)",
                "SHOW KEYS",
                "RECOMMEND CACHES"
            })
    void aDenyRuleOnASourceHolds(String sql) {
        assertThatThrownBy(() -> run("ana", sql)).hasMessageContaining("Denied by rule payroll");
    }

    @Test
    void aReaderMayLookButNotBuild() throws SQLException {
        assertThat(run("reader", "DESCRIBE CACHE lake.open.prices")).isNotEmpty();
        assertThatThrownBy(() -> run("reader", "REFRESH CACHE lake.open.prices"))
                .hasMessageContaining("Denied by rule read-only");
    }

    @Test
    void explainAloneGetsNoPlanOverACache() throws SQLException {
        assertThat(run("root", "EXPLAIN " + TOP_PAY + " WHERE team > 0"))
                .contains("Used lake.open.wages")
                .doesNotContain("98765");
        assertThat(run("planner", "EXPLAIN " + TOP_PAY + " WHERE team > 0")).contains("BatchScan lake.closed.pay");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM parquet.`CACHE/data/*/*/*/*`",
                "SELECT * FROM binaryFile.`CACHE*`",
                "INSERT OVERWRITE DIRECTORY 'CACHE/caches' USING json SELECT 1"
            })
    void noRuleOpensTheLocation(String sql) {
        assertThatThrownBy(() ->
                        run("root", sql.replace("CACHE", spark.cacheFolder().toString())))
                .hasMessageContaining("files of the relational cache");
    }

    private static String run(String user, String sql) throws SQLException {
        try (Connection connection = connect(user);
                Statement statement = connection.createStatement()) {
            return RouterRulesIT.firstValue(statement, sql);
        }
    }

    private static Connection connect(String user) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", user);
        return new TrinoDriver().connect("jdbc:trino://127.0.0.1:" + router.port(), properties);
    }
}
