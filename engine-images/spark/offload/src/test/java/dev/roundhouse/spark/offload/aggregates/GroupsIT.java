package dev.roundhouse.spark.offload.aggregates;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class GroupsIT {
    private final Engines engines = Engines.ansi(true).given(Samples.STAFF);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Groups.FAMILY, Counts.FAMILY);
    }

    @Test
    void keysMayBeExpressionsAndConstants() {
        engines.agree(
                "SELECT pay + 1, (1 + pay) * count(*), team FROM staff GROUP BY pay + 1, team, team, 'k' HAVING max(id) > 2",
                "SELECT 'k', count(*) FROM staff WHERE id < 0 GROUP BY 1",
                "SELECT count(*), count(pay), max(team), sum(pay) FROM staff WHERE id < 0",
                "SELECT 1 FROM staff HAVING true",
                "SELECT abs(v), count(*), count(DISTINCT v, v) FROM " + Samples.column(Input.DOUBLE) + " GROUP BY 1");
        engines.giveUp(
                "SELECT x, count(*) FROM (SELECT -0D x FROM range(3)) GROUP BY x",
                "SELECT DISTINCT x FROM VALUES (-0D) t(x)");
        engines.bothFail("SELECT 1 FROM staff WHERE 1 / pay = 1 HAVING true");
    }

    @Test
    void distinctAndFilter() {
        engines.agree(
                """
                SELECT team, count(DISTINCT pay), count(DISTINCT site, pay), count(site, pay), sum(DISTINCT pay),
                  count(*) FILTER (WHERE pay > 10),
                  count(DISTINCT site) FILTER (WHERE id > 3), count(NULL), max(struct(id)) FILTER (WHERE pay > 10), count_if(pay > 10), regr_count(pay, score)
                FROM staff GROUP BY team""",
                "SELECT max(100 DIV pay) FILTER (WHERE pay <> 0), count(DISTINCT site) FROM staff",
                "SELECT count(DISTINCT v) FROM " + Samples.pairs(Input.FLOAT));
        engines.bothFail(
                "SELECT max(100 DIV pay) FILTER (WHERE pay <> 0), count(DISTINCT site), count(DISTINCT id) FROM staff");
    }

    @Test
    void truthsAndBits() {
        engines.agree(
                Samples.byPair("bool_and(v), every(v), bool_or(v), any(v), some(v)", Input.BOOLEAN),
                Samples.byPair("bit_and(v), bit_or(v), bit_xor(v), bit_xor(DISTINCT v)", Input.TINYINT));
    }

    @Test
    void aggregatesInCorrelatedSubqueries() {
        engines.agree(
                """
                SELECT id, (SELECT count(*) + 1 FROM staff b WHERE b.pay = a.pay),
                  (SELECT avg(pay) FROM staff b WHERE b.team = a.team), (SELECT max(score) FROM staff b WHERE b.id < a.id)
                FROM staff a""",
                "SELECT id FROM staff a WHERE EXISTS (SELECT max(id) FROM staff b WHERE b.pay = a.pay GROUP BY site)",
                "SELECT team FROM staff a GROUP BY team HAVING EXISTS (SELECT 1 FROM staff b WHERE b.id = max(a.pay))");
    }

    @Test
    void groupingSets() {
        engines.agree(
                "SELECT team, site, grouping(site), grouping_id(), count(team) FROM staff GROUP BY CUBE (team, site)",
                "SELECT team, pay + 1, count(DISTINCT site) FROM staff GROUP BY ROLLUP (team, pay + 1) HAVING grouping(team) = 0",
                "SELECT team, sum(pay) FROM staff GROUP BY GROUPING SETS ((team), (team), (), ())",
                "SELECT team, count(*) FROM staff WHERE id < 0 GROUP BY ROLLUP (team)");
    }

    @Test
    void unpivotKeepsTheOrderOfRows() {
        engines.agreeInOrder(
                "SELECT id, k, v FROM staff UNPIVOT INCLUDE NULLS (v FOR k IN (team, site))",
                "SELECT * FROM (SELECT * FROM staff ORDER BY pay, id DESC) UNPIVOT (v FOR k IN (team, site))");
    }
}
