package dev.roundhouse.spark.offload.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class PlansIT {
    private static final Engines ENGINES = Engines.ansi(true)
            .given(
                    "CREATE TEMPORARY VIEW l AS SELECT * FROM VALUES (3, 'c', -0.0D), (1, 'a', double('NaN')), (NULL, 'n', 1D), (1, 'b', 0D), (2, NULL, NULL) AS l(k, s, d)",
                    "CREATE TEMPORARY VIEW r AS SELECT * FROM VALUES (1, 'a', 0D), (1, 'x', double('NaN')), (NULL, 'n', NULL), (4, 'd', -1D), (2, 'e', 2D) AS r(k, s, d)",
                    "CREATE TEMPORARY FUNCTION below(n INT) RETURNS TABLE (s STRING) RETURN SELECT s FROM l WHERE k < n");

    @AfterAll
    static void everyEntryIsTested() {
        PlanFamilies.all().forEach(Engines::assertTested);
    }

    @Test
    void shortListsKeepTheirOrder() {
        ENGINES.agreeInOrder(
                "SELECT s, s FROM l WHERE k > 0",
                "SELECT * FROM l LIMIT 2 OFFSET 1",
                "SELECT * FROM range(10, -5, -4) OFFSET 1",
                "SELECT * FROM range(3, 3)",
                "SELECT * FROM range(9223372036854775800, 9223372036854775807, 3)",
                "SELECT 9 UNION ALL SELECT k FROM l UNION ALL (SELECT k FROM r ORDER BY s DESC)",
                "SELECT x IS NULL FROM VALUES (current_date()), (NULL) AS t(x)");
    }

    @Test
    void nullsAndNanSortAsOnSpark() {
        for (String order : List.of("d", "d DESC", "d NULLS LAST", "d DESC NULLS FIRST", "k", "k DESC")) {
            ENGINES.agreeInOrder("SELECT s FROM l ORDER BY " + order + ", s");
        }
    }

    @Test
    void anInnerOrderReachesTheResult() {
        ENGINES.agreeInOrder(
                "SELECT s FROM (SELECT * FROM l ORDER BY s DESC) WHERE k > 0",
                "WITH t AS (SELECT * FROM l ORDER BY s LIMIT 4) SELECT k FROM t LIMIT 3",
                "SELECT s, s AS again FROM l ORDER BY s",
                "FROM l |> ORDER BY s |> SELECT k, k AS again");
    }

    @Test
    void whatDependsOnSparksOwnOrderIsRefused() {
        ENGINES.refuse("SELECT * FROM l SORT BY k", "SORT BY");
        ENGINES.refuse("SELECT * FROM l, r LIMIT 2", "LIMIT without ORDER BY");
        ENGINES.refuse("SELECT * FROM range(1000000000) LIMIT 2", "LIMIT without ORDER BY");
        ENGINES.refuse("SELECT /*+ REPARTITION(2) */ * FROM (SELECT * FROM l ORDER BY k)", "Repartitioning");
        ENGINES.refuse("SELECT * FROM l TABLESAMPLE (50 PERCENT)", "Sample");
    }

    @Test
    void aLimitWithoutOrderIsReadOnlyOnce() {
        Engines lake = Engines.onLake()
                .given(
                        "CREATE SCHEMA lake.cuts",
                        "CREATE TABLE lake.cuts.t AS SELECT id FROM range(3)",
                        "USE lake.cuts");
        String few = "WITH few AS (SELECT * FROM t LIMIT 3)";
        for (String query : List.of(
                few + " SELECT * FROM few a, few b",
                few + ", again AS (SELECT * FROM few) SELECT * FROM again a, again b",
                few + " SELECT (SELECT max(t.id) FROM t WHERE t.id < few.id HAVING count(*) > 0) FROM few",
                "WITH one AS (SELECT (SELECT id FROM t LIMIT 1) AS id) SELECT * FROM one a, one b")) {
            lake.refuse(query, "read twice");
        }
        lake.agree(
                few + " SELECT * FROM few a, (SELECT * FROM t LIMIT 3) b",
                "WITH top AS (SELECT * FROM t ORDER BY id LIMIT 2) SELECT * FROM top a, top b");
    }

    @Test
    void aLateralSelectListKeepsTheOrder() {
        ENGINES.agreeInOrder("SELECT s, n FROM (SELECT * FROM l ORDER BY s DESC), LATERAL (SELECT k + 1 AS n) LIMIT 2");
    }

    @Test
    void repeatedColumnsAndNone() {
        ENGINES.agree(
                "SELECT k, k FROM l UNION ALL SELECT k, k + 1 FROM r",
                "SELECT k, k FROM l UNION SELECT k, k + 1 FROM r",
                "WITH t AS (SELECT k, k FROM l) SELECT * FROM t UNION ALL SELECT 1, 2 UNION ALL SELECT * FROM t",
                "WITH t AS (SELECT k FROM l) SELECT * FROM t a LEFT JOIN t b ON a.k < b.k WHERE EXISTS (SELECT * FROM t WHERE k > a.k)",
                "WITH t AS (SELECT k FROM l) SELECT k, (SELECT max(k) FROM t WHERE k < a.k HAVING count(*) > 1) FROM t a",
                "SELECT * FROM l, LATERAL (SELECT l.k, r.k FROM r WHERE r.k > l.k)",
                "SELECT 1 FROM (SELECT * EXCEPT (k, s, d) FROM l UNION ALL SELECT * EXCEPT (k, s, d) FROM r)");
    }

    @Test
    void joins() {
        for (String kind : List.of("INNER", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI")) {
            ENGINES.agree(
                    "SELECT * FROM (SELECT * FROM l WHERE s <> 'b') l %s JOIN r ON l.d = r.d OR l.k > r.k"
                            .formatted(kind),
                    "SELECT * FROM l %s JOIN (SELECT d, 1 AS one FROM r WHERE k < 4) USING (d)".formatted(kind));
        }
        ENGINES.agree(
                "SELECT /*+ BROADCAST(r) */ * FROM l CROSS JOIN (r JOIN l AS m ON r.k <=> m.k)",
                "SELECT * FROM l LEFT JOIN LATERAL (SELECT s AS t FROM r WHERE r.k = l.k) ON true",
                "SELECT * FROM l LEFT JOIN r ON l.k = r.k AND (l.s IN (SELECT s FROM r WHERE k > 0) OR EXISTS (SELECT * FROM l WHERE l.s = r.s))",
                "SELECT * FROM l ANTI JOIN r ON l.k = r.k AND l.s IN (SELECT s FROM r)",
                "SELECT * FROM below(3)",
                "SELECT /*+ COALESCE(1) */ * FROM (SELECT * FROM l DISTRIBUTE BY k)");
    }

    @Test
    void theHintThatNeedsAdaptiveExecution() {
        Engines.ansi(true)
                .given("SET spark.sql.adaptive.enabled = true")
                .agree("SELECT /*+ REBALANCE */ * FROM range(3)");
    }

    @Test
    void setsTakeNullsAndNanAsEqual() {
        for (String operator : List.of("UNION", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL")) {
            String query = "SELECT d, d AS e FROM l%s " + operator + " SELECT d, d AS e FROM r";
            ENGINES.agree(query.formatted(" WHERE s <> 'c'"));
            ENGINES.giveUp(query.formatted(""));
        }
        ENGINES.agree("SELECT DISTINCT k, 1, (k, 1) FROM l");
    }

    @Test
    void anOuterJoinUnderAnAggregateNeedsKeys() {
        String query = "SELECT k, count(*) FROM (SELECT DISTINCT id %% 2 AS k FROM range(4))"
                + " LEFT JOIN %s (SELECT id FROM range(3) WHERE id < 0) ON %s GROUP BY k";
        ENGINES.agree(query.formatted("", "k = id"), query.formatted("", "k < id"));
        for (String unlinked : List.of(query.formatted("", "id > 1"), query.formatted("LATERAL", "true"))) {
            ENGINES.refuse(unlinked, "does not compare its sides");
        }
    }

    @Test
    void subqueries() {
        ENGINES.agree(
                "SELECT s, (SELECT s FROM r WHERE r.k = l.k AND r.s > 'b'), EXISTS (SELECT * FROM r WHERE r.k > l.k) FROM l",
                "SELECT s FROM l WHERE d IN (SELECT d FROM r) OR k NOT IN (SELECT k FROM r WHERE k > 0)",
                "SELECT s FROM l WHERE k NOT IN (SELECT k FROM r)",
                "SELECT s FROM l WHERE k NOT IN (SELECT k FROM r WHERE false)",
                "SELECT s FROM l WHERE k NOT IN (SELECT k FROM r WHERE r.s > l.s)",
                "SELECT s FROM l WHERE (k, s) IN (SELECT k, s FROM r)",
                "SELECT s FROM l WHERE (k, s) NOT IN (SELECT k, s FROM r)",
                "SELECT k IN (SELECT k FROM r WHERE k > 0) FROM l WHERE k > 0");
        ENGINES.bothFail("SELECT (SELECT k FROM r)");
        ENGINES.giveUp("SELECT * FROM l LEFT JOIN r ON l.k = r.k AND l.s NOT IN (SELECT s FROM r)");
        ENGINES.giveUp("SELECT k IN (SELECT k FROM r) FROM l", "SELECT (k, s) IN (SELECT k, s FROM r) FROM l");
    }

    @Test
    void anyCorrelationThatSparkTakes() {
        ENGINES.agree(
                "SELECT s FROM l WHERE k IN (SELECT count(*) + 1 FROM r WHERE r.s = l.s)",
                "SELECT s, (SELECT count_if(r.d > 0) FROM r WHERE r.k < l.k HAVING count(*) < 3) FROM l",
                "SELECT s, (SELECT s FROM r WHERE r.k = l.k ORDER BY s DESC LIMIT 1) FROM l",
                "SELECT s FROM l WHERE EXISTS (SELECT k FROM r WHERE r.s = l.s EXCEPT SELECT k FROM r WHERE r.k > l.k)",
                "SELECT * FROM l LEFT JOIN LATERAL (SELECT max(r.s), count(*) FROM r WHERE r.k > l.k)",
                "SELECT l.s, n FROM l, LATERAL explode(array(k, 7)) AS t(n)",
                "SELECT (SELECT d) FROM l");
    }

    @Test
    void commonTableExpressionsCannotMultiplyWithoutEnd() {
        StringBuilder sql = new StringBuilder("WITH t0 AS (SELECT '" + "x".repeat(1000) + "' AS a)");
        for (int level = 1; level <= 7; level++) {
            String read = "SELECT a FROM t" + (level - 1);
            sql.append(", t%d AS (%s)".formatted(level, read + (" UNION ALL " + read).repeat(2)));
        }
        ENGINES.refuse(sql + " SELECT * FROM t7", "too large");
    }

    @Test
    void constantsAreLeftForTrinoToCompute() {
        assertThat(ENGINES.translate("SELECT 1234 + 1").sql()).contains("1234 + 1");
    }
}
