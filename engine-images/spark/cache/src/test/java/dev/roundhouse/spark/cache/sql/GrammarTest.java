package dev.roundhouse.spark.cache.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Definition.Refresh;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.refresh.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.VariableSubstitution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrammarTest {
    private static final List<String> C = List.of("c");

    @Test
    void readsEveryClauseInAnyOrder() throws ParseException {
        List<String> clauses = new ArrayList<>(List.of(
                "refresh on commit",
                "Disable Rewrite",
                "USING orc",
                "OPTIONS (compression 'zstd', a.b = 1)",
                "PARTITIONED BY (year, `a b`)",
                "CLUSTERED BY (id) INTO 8 BUCKETS",
                "ZORDER BY (x, zorder)",
                "COMMENT 'it\\'s' ' two'",
                "TBLPROPERTIES ('k' = 'v')"));
        CreateCache expected = new CreateCache(
                List.of("lake", "s", "c"),
                true,
                true,
                new Traits(Refresh.COMMIT, false, "it's two", Map.of("k", "v")),
                new Layout(
                        Layout.Format.ORC,
                        Map.of("compression", "zstd", "a.b", "1"),
                        List.of("year", "a b"),
                        List.of("id"),
                        8,
                        List.of("x", "zorder")),
                "SELECT 1");
        Random random = new Random(8);
        for (int i = 0; i < 100; i++) {
            String sql = "CACHE LAZY TABLE IF NOT EXISTS lake.s.c " + String.join(" ", clauses) + " AS SELECT 1";
            assertThat(statement(sql)).as(sql).isEqualTo(expected);
            Collections.shuffle(clauses, random);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CACHE TABLE c USING parquet AS SELECT '😀;' FROM t",
                "CACHE TABLE c ENABLE REWRITE SELECT '😀;' FROM t;;",
                "/* 😀 /* nested */ */ cache -- USING json\r\ntable\t`c` REFRESH\r\nON DEMAND as\r\nSELECT '😀;' FROM t; -- end",
                "CACHE TABLE IDENTIFIER('c') USING PARQUET AS /* why */ SELECT '😀;' FROM t /* end */"
            })
    void keepsJustTheQuery(String sql) throws ParseException {
        assertThat(statement(sql))
                .isEqualTo(new CreateCache(C, false, false, Traits.DEFAULT, Layout.DEFAULT, "SELECT '😀;' FROM t"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cache", "refresh", "comment", "using", "full", "if", "options", "partition", "table"})
    void takesKeywordsForNames(String name) throws ParseException {
        List<String> parts = List.of(name);
        assertThat(statement("CACHE TABLE " + name + " COMMENT ''"))
                .isEqualTo(new CreateCache(parts, false, false, Traits.DEFAULT.withComment(""), Layout.DEFAULT, null));
        assertThat(statement("REFRESH CACHE " + name + " FULL")).isEqualTo(new RefreshCache(parts, Scope.FULL));
        assertThat(statement("DROP CACHE " + name)).isEqualTo(new DropCache(parts, false));
        assertThat(statement("DESC CACHE " + name)).isEqualTo(new DescribeCache(parts));
    }

    @Test
    void readsTheOtherStatements() throws ParseException {
        Map<String, String> values = new HashMap<>(Map.of("y", "-1", "d", "2024-02-29", "s", "a'b"));
        values.put("n", null);
        assertThat(statement("REFRESH CACHE c PARTITION (y = -1, d = DATE '2024-02-29', `s` = 'a\\'b', n = NULL)"))
                .isEqualTo(new RefreshCache(C, Scope.partition(values)));
        assertThat(statement("REFRESH CACHE c;")).isEqualTo(new RefreshCache(C, Scope.CHANGED));
        assertThat(statement("DROP CACHE IF EXISTS `a``.`.c")).isEqualTo(new DropCache(List.of("a`.", "c"), true));
        assertThat(statement("SHOW CACHES")).isEqualTo(new ShowCaches("*"));
        assertThat(statement("SHOW CACHES LIKE 'a*'")).isEqualTo(new ShowCaches("a*"));
        assertThat(statement("SHOW KEYS")).isEqualTo(new ShowKeys(null));
        assertThat(statement("SHOW KEYS ON c")).isEqualTo(new ShowKeys(C));
        assertThat(statement("RECOMMEND CACHES")).isEqualTo(new RecommendCaches(10));
        assertThat(statement("RECOMMEND CACHES LIMIT 3")).isEqualTo(new RecommendCaches(3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CACHE TABLE t",
                "CACHE TABLE using",
                "CACHE TABLE s.refresh;",
                "CACHE LAZY TABLE t OPTIONS ('storageLevel' = 'DISK_ONLY', comment ')') AS SELECT 1",
                "CACHE TABLE t AS SELECT * FROM a JOIN b USING (id)",
                "CACHE TABLE t SELECT comment FROM a JOIN b USING (id)",
                "CACHE TABLE t (SELECT 1 AS refresh)",
                "CACHE TABLE t /* USING parquet */",
                "CACHE TABLE IDENTIFIER('a' || 'b')",
                "UNCACHE TABLE t",
                "CLEAR CACHE",
                "REFRESH TABLE cache",
                "REFRESH cache",
                "REFRESH cache/2024",
                "REFRESH cache.parquet",
                "REFRESH 'cache x'",
                "DESCRIBE cache",
                "DESCRIBE cache.t",
                "DESCRIBE EXTENDED cache AS JSON",
                "DESCRIBE cache PARTITION (a = 1)",
                "DESCRIBE TABLE cache c",
                "DROP TABLE cache",
                "EXPLAIN CACHE TABLE t",
                "SELECT 'DROP CACHE c'",
                "SET a = SHOW CACHES"
            })
    void leavesSparksOwnStatements(String sql) throws ParseException {
        assertThat(new SparkSqlParser().parsePlan(sql)).isNotNull();
        assertThat(plan(sql)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", ";", "CACHE", "CACHE TABLE", "CACHE TABLE t OPTIONS (", "EXPLAIN", "'", "\uFEFFSHOW CACHES"})
    void leavesOtherErrorsToSpark(String sql) throws ParseException {
        assertThat(plan(sql)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    CACHE TABLE c USING ^csv AS SELECT 1               | expected PARQUET, ORC or JSON
                    CACHE TABLE c REFRESH ON ^SUNDAY                   | expected DEMAND or COMMIT
                    CACHE TABLE c REFRESH ^COMMIT                      | expected ON
                    CACHE TABLE c ENABLE REWRITE ^DISABLE REWRITE      | may be given only once
                    CACHE TABLE c USING orc ^LOCATION '/x'             | expected AS, REFRESH ON
                    CACHE TABLE c ZORDER BY ^a                         | expected names of columns
                    CACHE TABLE c PARTITIONED BY (year^(d))            | expected names of columns
                    CACHE TABLE c CLUSTERED BY (a) INTO ^0 BUCKETS     | expected a number of buckets
                    CACHE TABLE c CLUSTERED BY (a) INTO ^9999999999 BUCKETS | expected a number of buckets
                    CACHE TABLE c COMMENT ^1                           | expected a string
                    CACHE TABLE c COMMENT ^?                           | not a parameter
                    CACHE TABLE c USING orc AS^                        | expected a query
                    CACHE TABLE c USING orc AS ^DROP TABLE t           | expected a query
                    CACHE TABLE c USING orc AS WITH a AS (SELECT 1) ^INSERT INTO t TABLE a | expected a query
                    CACHE TABLE c USING orc AS SELECT 1^; DROP TABLE t | expected the end
                    REFRESH CACHE c ^NOW                               | expected FULL, PARTITION or
                    REFRESH CACHE c PARTITION (^y)                     | expected PARTITION (column = value
                    REFRESH CACHE c PARTITION (y = ^:y)                | not a parameter
                    ALTER CACHE c ^RENAME TO d                         | expected REFRESH ON, ENABLE REWRITE
                    DROP CACHE^                                        | expected a name
                    DROP CACHE a^, b                                   | expected the end
                    RECOMMEND ^TABLES                                  | expected CACHES
                    RECOMMEND CACHES LIMIT ^-1                         | expected a number
                    """)
    void saysWhatWasExpectedAndWhere(String marked, String message) {
        ParseException error = catchThrowableOfType(ParseException.class, () -> plan("\n" + marked.replace("^", "")));
        assertThat(error).hasMessageContaining(message);
        assertThat(error.line().get()).isEqualTo(2);
        assertThat(error.startPosition().get()).isEqualTo(marked.indexOf('^'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    DROP CACHE my-cache                                | INVALID_IDENTIFIER
                    DROP CACHE c /* open                               | UNCLOSED_BRACKETED_COMMENT
                    CACHE TABLE c USING orc AS SELECT 1 /* open        | UNCLOSED_BRACKETED_COMMENT
                    ALTER CACHE c SET TBLPROPERTIES (a = 1, a = 2)     | DUPLICATE_KEY
                    REFRESH CACHE c PARTITION (a = 1, A = 2)           | DUPLICATE_KEY
                    """)
    void refusesWhatSparkRefuses(String sql, String condition) {
        assertThatThrownBy(() -> plan(sql)).isInstanceOf(ParseException.class).hasMessageContaining(condition);
    }

    @Property(seed = "8", tries = 200)
    void readsBackWhatDescribeWrites(@ForAll("text") String text, @ForAll("text") String column) throws ParseException {
        // No quoting keeps Spark from filling in a variable in a name.
        List<String> columns = List.of(column.replace("$", ""));
        Name name = new Name(columns);
        Traits traits = new Traits(Refresh.COMMIT, false, text, Map.of(text, text));
        Layout layout = new Layout(Layout.Format.JSON, Map.of(text, text), columns, columns, 3, columns);
        Definition definition = traits.define("id", name, new Query("SELECT 1", "", List.of(), Map.of()), layout);

        assertThat(statement(new VariableSubstitution().substitute(Ddl.of(definition))))
                .isEqualTo(new CreateCache(name.parts(), false, false, traits, layout, "SELECT 1"));
    }

    @Provide
    Arbitrary<String> text() {
        return Arbitraries.of(
                        "a", "'", "\"", "`", "\\", "\\n", "\n", "--", "/*", ";", "é", "😀", "%", "${system:java.home}")
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }

    private static Statement statement(String sql) throws ParseException {
        return ((CacheCommand) plan(sql).orElseThrow()).statement();
    }

    private static Optional<LogicalPlan> plan(String sql) throws ParseException {
        SQLConf conf = new SQLConf();
        conf.setConfString(Settings.LOCATION, "unused");
        return new Grammar(sql, UnaryOperator.identity(), new Settings(conf)).plan();
    }
}
