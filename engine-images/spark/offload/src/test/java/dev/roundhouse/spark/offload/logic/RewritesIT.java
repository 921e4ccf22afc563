package dev.roundhouse.spark.offload.logic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Spark computes over VALUES before it rewrites anything, so the rows come from a range. */
class RewritesIT {
    /** The second row is in a gap. */
    private final Engines engines = Engines.ansi(true)
            .given(
                    "CREATE TEMPORARY VIEW t AS SELECT timestampadd(DAY, id, TIMESTAMP_NTZ '2021-03-13 02:30:00') AS a FROM range(3)");

    @Test
    void aCastBetweenTimestampsWithAConstantAtAChange() {
        for (String query : List.of(
                "SELECT a >= to_timestamp('2021-03-14 03:30:00') FROM t",
                "SELECT a <=> ? FROM t",
                "SELECT a IN (?) FROM t",
                "SELECT ? BETWEEN a AND a FROM t",
                "SELECT * FROM (SELECT to_timestamp(a) AS b FROM t) WHERE b = ?",
                "SELECT a = b + INTERVAL 9 DAYS FROM t, (SELECT TIMESTAMP '2021-03-05 03:30:00' AS b)",
                "SELECT timestamp(a) FROM t INTERSECT SELECT ?")) {
            engines.refuse(query.replace("?", "TIMESTAMP '2021-03-14 03:30:00'"), "at a clock change");
        }
        engines.agree("SELECT a <=> TIMESTAMP '2021-03-15 02:30:00', date(timestamp(a)) = DATE '2021-03-14' FROM t");
    }

    @Test
    void aCastToOrFromDateWhereDatesRepeatOrAreLeftOut() {
        String times =
                " FROM (SELECT timestampadd(MINUTE, id * 20, TIMESTAMP '2006-10-29 00:00:00Z') AS a FROM range(15))";
        engines.given("SET TIME ZONE 'America/St_Johns'");
        engines.refuse("SELECT date(a) = '2006-10-28'" + times, "at a clock change");
        engines.refuse("SELECT to_date(a) >= DATE '2006-10-29'" + times, "at a clock change");
        engines.agree("SELECT date(a), date(a) > '2006-10-27', date(a) < '2006-10-30'" + times);
        engines.given("SET TIME ZONE 'Pacific/Apia'")
                .refuse(
                        "SELECT DATE '2011-12-20' + int(id) = TIMESTAMP '2011-12-31 00:00:00' FROM range(20)",
                        "at a clock change");
    }

    @Test
    void threeConversionsInARow() {
        engines.refuse(
                "SELECT date_format(b, 'yy') FROM (SELECT now() AS b UNION ALL SELECT to_timestamp(date_format(a, 'yy'), 'yy') FROM t)",
                "read and written repeatedly");
    }

    @Test
    void aConstantNullInASubqueryWithoutRows() {
        String query = "SELECT count(*) FROM range(1) WHERE NULL NOT IN (SELECT id FROM range(3) WHERE id > 5)";
        assertThat(onSpark(false, query)).isEqualTo(0L);
        Engines.ansi(false).refuse(query, "may be null");
        engines.agree(query);
    }

    @Test
    void aConstantThatFailsThoughNoRowReachesIt() {
        engines.refuse("SELECT id + CAST('x' AS INT) FROM range(3) WHERE id > 5", "a constant that fails");
        engines.agree("SELECT if(id > 5, CAST('x' AS INT), 0), current_date() IS NULL FROM range(3)");
    }

    private static Object onSpark(boolean ansi, String query) {
        SparkSession session = Engines.session(ansi);
        SparkSession.setActiveSession(session);
        return session.sql(query).first().get(0);
    }
}
