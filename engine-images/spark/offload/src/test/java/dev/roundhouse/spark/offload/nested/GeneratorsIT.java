package dev.roundhouse.spark.offload.nested;

import dev.roundhouse.spark.offload.Engines;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class GeneratorsIT {
    private final Engines engines = Engines.ansi(true).given("""
            CREATE TEMPORARY VIEW t AS VALUES
              (1, array(3, NULL, 1), map('z', (1, 2), 'a', NULL), array((5, 'e'), NULL, (4, 'd'))),
              (2, array(), map(), array()),
              (3, NULL, NULL, NULL),
              (1, array(9, 8), map('b', (3, 4)), array((6, 'f'))) AS t(id, a, m, s)""");

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Generators.FAMILY);
    }

    @Test
    void aSelectListKeepsTheOrderOfRowsAndElements() {
        for (String generator : List.of(
                "explode(a)",
                "explode_outer(s)",
                "posexplode(m)",
                "posexplode_outer(a)",
                "explode_outer(m)",
                "inline(s)",
                "inline_outer(s)")) {
            engines.agreeInOrder("SELECT id, " + generator + " FROM t");
        }
    }

    @Test
    void lateralViewsFollowOneAnother() {
        engines.agreeInOrder(
                "SELECT id, x, p, y FROM t LATERAL VIEW explode(a) u AS x LATERAL VIEW OUTER posexplode(s) v AS p, y WHERE x > 1",
                "SELECT x FROM t LATERAL VIEW OUTER explode(a) u AS x LIMIT 4 OFFSET 1",
                "SELECT explode(array(a[1])) FROM t WHERE size(a) > 1");
    }

    @Test
    void aggregatesSeeTheRowOfAnEmptyCollection() {
        engines.agree(
                "SELECT first(id), collect_list(id) FROM (SELECT 7 AS id) LATERAL VIEW OUTER explode(array()) u AS x");
    }

    @Test
    void generatorsStandInFrom() {
        engines.agreeInOrder(
                "SELECT * FROM posexplode(array('b', 'a', NULL))",
                "SELECT * FROM explode_outer(array())",
                "SELECT * FROM inline(array(struct(struct(1, 2))))",
                "SELECT explode((SELECT a FROM t WHERE get(a, 0) = 9))");
    }

    @Test
    void aLateralGeneratorNeedsNoJoin() {
        engines.agreeInOrder(
                "SELECT id, u.* FROM t, LATERAL explode(m) u",
                "SELECT id, u.* FROM t, LATERAL posexplode_outer(s) u",
                "SELECT u.* FROM t, LATERAL (SELECT id, explode(transform(a, e -> e + id))) u");
    }

    @Test
    void generatorsAreJoined() {
        engines.agree(
                "SELECT id, x FROM t JOIN LATERAL explode(a) u(x) ON x > id",
                "SELECT id, x FROM t LEFT JOIN LATERAL explode(a) u(x) ON x > id",
                "SELECT id, x FROM t LEFT JOIN (SELECT explode(a) AS x FROM t) ON id = x");
        engines.refuse("SELECT id, x FROM t LEFT JOIN LATERAL explode(a) u(x)", "without ON");
    }

    @Test
    void stackFillsItsLastRowWithNulls() {
        engines.agreeInOrder(
                "SELECT id, stack(3, id, a, NULL, NULL, 7) FROM t", "SELECT * FROM stack(2, struct(1), struct(2))");
        engines.refuse("SELECT stack(1001, 1)", "1,000 rows");
    }

    @Test
    void theElementsOfTiedRowsStayTogether() {
        engines.agreeInOrder(
                "SELECT posexplode(array(1, 2)) FROM (SELECT a FROM VALUES 1, 1 AS u(a) CROSS JOIN range(2) ORDER BY a)");
    }

    @Test
    void otherGeneratorsAreRefused() {
        engines.refuse("SELECT * FROM sql_keywords()", "generator");
    }
}
