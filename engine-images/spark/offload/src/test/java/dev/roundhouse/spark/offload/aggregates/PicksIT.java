package dev.roundhouse.spark.offload.aggregates;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class PicksIT {
    private static final String UNORDERED = " FROM staff JOIN range(20) USING (id)";

    private final Engines engines = Engines.ansi(true).given(Samples.STAFF);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Picks.FAMILY, Lists.FAMILY);
    }

    @Test
    void extremes() {
        Input floats = Input.quoted("FLOAT", "-0.0", "0.1", "NaN", "Infinity", "-Infinity");
        for (Input input : List.of(
                floats,
                Input.of("ARRAY<INT>", "array()", "array(NULL)", "array(1, NULL)", "array(2)"),
                Input.STRING,
                Input.BINARY,
                Input.TIMESTAMP)) {
            engines.agree(Samples.byPair("min(v), max(v), max(DISTINCT v), min_by(n, v), max_by(n, v)", input));
        }
        engines.agree(
                "SELECT g, n, min(v) OVER (PARTITION BY g), max(v) OVER (PARTITION BY g) FROM "
                        + Samples.pairs(Input.DOUBLE),
                "SELECT max_by(team, score), min_by(team, id)" + UNORDERED);
    }

    @Test
    void firstAndLastFollowTheOrderOfTheInput() {
        String picks = "SELECT site, first(pay), last(pay), first(pay, true), last(team) IGNORE NULLS, any_value(team),"
                + " collect_list(pay), first(id) FILTER (WHERE pay > 10), collect_list(id) FILTER (WHERE pay > 20)";
        engines.agree(
                picks + " FROM staff GROUP BY site",
                picks + " FROM (SELECT * FROM staff ORDER BY id DESC) GROUP BY site");
        engines.refuse("SELECT first(pay)" + UNORDERED, "order");
        engines.refuse("SELECT last(pay), count(DISTINCT team) FROM staff", "order");
    }

    @Test
    void collectedValuesMayBeReadWithoutTheirOrder() {
        engines.agree(
                "SELECT sort_array(collect_list(pay)), size(collect_set(site)), array_contains(collect_set(pay), 10),"
                        + " sort_array(collect_list(DISTINCT site))" + UNORDERED + " GROUP BY team",
                "SELECT id, size(collect_set(pay) OVER (PARTITION BY team)) FROM staff");
        engines.refuse("SELECT collect_list(pay)" + UNORDERED, "order");
        engines.refuse("SELECT size(s), s[0] FROM (SELECT collect_set(pay) AS s FROM staff)", "order");
        engines.refuse("SELECT size(s) FROM (SELECT collect_set(pay) AS s FROM staff) GROUP BY s", "order");
        engines.refuse("SELECT array(1) UNION ALL SELECT collect_set(pay) FROM staff", "order");
    }

    @Test
    void pivot() {
        String from = "SELECT * FROM (SELECT team, site, pay FROM staff) PIVOT ";
        engines.agree(
                from + "(sum(pay) AS s, count(*) AS c FOR team IN ('a', 'b', 'z', NULL))",
                from + "(max(site) FOR team IN ('a', 'c'))",
                from + "(avg(pay) FOR (team, site) IN (('a', 'x'), ('b', 'y')))");
    }
}
