package dev.roundhouse.spark.offload.aggregates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import dev.roundhouse.spark.offload.Trino;
import dev.roundhouse.spark.offload.Trinos;
import dev.roundhouse.spark.offload.client.Translation;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class WindowsIT {
    private static final List<String> ORDERS = List.of("", "DESC", "NULLS LAST", "DESC NULLS FIRST");
    private static final List<String> FRAMES = List.of(
            "%s PRECEDING AND %<s FOLLOWING",
            "UNBOUNDED PRECEDING AND %s PRECEDING",
            "UNBOUNDED PRECEDING AND %s FOLLOWING",
            "%s FOLLOWING AND UNBOUNDED FOLLOWING",
            "%s PRECEDING AND UNBOUNDED FOLLOWING",
            "%s PRECEDING AND %<s PRECEDING",
            "CURRENT ROW AND %s FOLLOWING",
            "CURRENT ROW AND %s PRECEDING",
            "%s FOLLOWING AND CURRENT ROW");

    private final Engines engines = Engines.ansi(true).given(Samples.STAFF);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Windows.FAMILY);
    }

    @Test
    void ranksAndNeighboursBreakTiesByTheOrderOfTheInput() {
        engines.agree(
                """
                SELECT id, row_number() OVER w, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w,
                  cume_dist() OVER w, ntile(4) OVER w, lag(id) OVER w, lead(site, 2, team) OVER w, lag(id, -1, 0) OVER w,
                  lag(site, 0) IGNORE NULLS OVER w, lag(score, 2, id) IGNORE NULLS OVER w, lead(site) IGNORE NULLS OVER w
                FROM staff WINDOW w AS (PARTITION BY team ORDER BY pay DESC)""",
                "SELECT id, lag(id) OVER (PARTITION BY team ORDER BY pay), lag(id) OVER (ORDER BY team, site) FROM staff");
    }

    @Test
    void nanAndBothZerosAreKeys() {
        engines.agree("SELECT v, rank() OVER (ORDER BY v), cume_dist() OVER (ORDER BY v DESC NULLS FIRST),"
                + " count(*) OVER (PARTITION BY v) FROM "
                + Samples.pairs(Input.quoted("DOUBLE", "0", "-0.0", "NaN", "Infinity")));
    }

    @Test
    void functionsOfAFrame() {
        for (String frame : List.of(
                "",
                "RANGE BETWEEN 2 PRECEDING AND 8 FOLLOWING",
                "ROWS UNBOUNDED PRECEDING",
                "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING",
                "ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING")) {
            engines.agree("""
                    SELECT id, first_value(site) OVER w, last_value(site) OVER w, last(score, true) OVER w,
                      nth_value(site, 2) OVER w, nth_value(site, 3) IGNORE NULLS OVER w, collect_list(site) OVER w,
                      sum(id) OVER w, sum(id + 1L) OVER w, avg(id) OVER w, avg(id * 0.5) OVER w, max(score) OVER w,
                      count(site) OVER w, max_by(id, site) OVER w
                    FROM staff WINDOW w AS (PARTITION BY team ORDER BY pay %s)""".formatted(frame));
        }
    }

    @Test
    void slidingSumsForgetTheRowsThatLeft() {
        engines.agree(
                "SELECT id, sum(score) OVER w, avg(score) OVER w FROM staff WINDOW w AS (ORDER BY id ROWS 3 PRECEDING)");
    }

    @Test
    void framesWithOffsets() {
        engines.agree(
                "SELECT count(*) OVER (ORDER BY 1 RANGE 1 PRECEDING) FROM staff",
                counts("ROWS", "2", Input.INT, ORDERS.subList(0, 1)),
                counts("RANGE", "2", Input.of("INT", "1", "1", "2", "3", "5", "9", "NULL"), ORDERS),
                counts(
                        "RANGE",
                        "0.2",
                        Input.quoted("FLOAT", "0", "-0.0", "0.1", "0.2", "0.3", "0.5", "Infinity", "-Infinity"),
                        ORDERS.subList(0, 2)),
                counts("RANGE", "0.51", Input.DECIMAL, ORDERS.subList(1, 2)));
    }

    @Test
    void rangesOfTime() {
        Input dates = Input.quoted("DATE", "2020-01-29", "2020-01-31", "2020-02-29", "2020-03-01", "2020-03-31");
        List<String> order = ORDERS.subList(1, 2);
        engines.agree(
                counts("RANGE", "2", dates, order),
                counts("RANGE", "INTERVAL '2' DAY", dates, order),
                counts("RANGE", "INTERVAL '1' MONTH", dates, order),
                counts("RANGE", "INTERVAL '1' HOUR", Input.TIMESTAMP, order),
                counts("RANGE", "INTERVAL '400' DAY", Input.TIMESTAMP_NTZ, order));
        engines.refuse(counts("RANGE", "INTERVAL '1' DAY", Input.TIMESTAMP, order), "this offset");
    }

    @Test
    void theFirstOfTiesIsUnknownAfterOtherPartitions() {
        engines.refuse(
                "SELECT first_value(team) OVER (ORDER BY pay), n FROM (SELECT *, count(*) OVER (PARTITION BY team) AS n FROM staff)",
                "order");
    }

    @Test
    void rangesGiveUpOnOverflowAndNan() {
        for (Input input : List.of(Input.TINYINT, Input.BIGINT, Input.WIDE_DECIMAL, Input.DOUBLE)) {
            engines.giveUp("SELECT count(*) OVER (ORDER BY v RANGE 1 PRECEDING) FROM " + Samples.column(input));
        }
    }

    @Test
    void rowsComeInTheOrderOfTheWindow() {
        engines.agreeInOrder(
                "SELECT id, sum(pay) OVER (ORDER BY team DESC, site) FROM staff LIMIT 9",
                "SELECT id, lag(id) OVER (ORDER BY team, site), lag(id) OVER (ORDER BY pay, site) FROM staff",
                "SELECT team, rank() OVER (ORDER BY sum(pay)) FROM staff GROUP BY team");
    }

    @Test
    void trinoKeepsOnlyTheTopOfEachPartition() throws Trino.Failure {
        // Grouped, so that the rows have no order to keep, like a table's.
        String ranked =
                "SELECT id, %s() OVER (PARTITION BY team ORDER BY %s) AS n FROM staff GROUP BY id, team, pay, score";
        for (String query : List.of(
                "SELECT * FROM (" + ranked.formatted("row_number", "score DESC, id") + ") WHERE n <= 2 AND id > 1",
                "WITH r(i, m) AS (" + ranked.formatted("rank", "pay DESC") + ") SELECT i FROM r WHERE 2 = m",
                "SELECT * FROM (" + ranked.formatted("rank", "score * double('Infinity') * 0 DESC")
                        + ") WHERE n BETWEEN 1 AND 2")) {
            engines.agree(query);
            Translation plan = new Translation(
                    "EXPLAIN " + engines.translate(query).sql(), StructType.fromDDL("plan STRING"), false);
            for (Trino trino : Trinos.ALL) {
                assertThat(trino.run(plan).getFirst().getString(0)).as(query).contains("TopNRanking");
            }
        }
    }

    @Test
    void aFilterOnARankDropsNoRowThatSomethingElseNeeds() {
        String ranked = "WITH r AS (SELECT id, row_number() OVER (PARTITION BY team ORDER BY id) AS n FROM staff) ";
        engines.agree(
                ranked + "SELECT id, (SELECT count(*) FROM r) FROM r WHERE n = 1",
                ranked + "SELECT id FROM r WHERE (n = 1 OR id = 9 OR n = 3) AND n >= 2 AND 1 < n",
                ranked + "SELECT * FROM (SELECT *, count(*) OVER () FROM r) WHERE n = 1",
                ranked + "SELECT * FROM (SELECT * FROM r ORDER BY id DESC LIMIT 5) WHERE n <= 2",
                "SELECT * FROM (SELECT id, count(*) OVER (PARTITION BY team, site), rank() OVER (PARTITION BY team ORDER BY id) n"
                        + " FROM staff) WHERE n = 1");
    }

    private static String counts(String unit, String offset, Input input, List<String> orders) {
        return orders.stream()
                .flatMap(order -> FRAMES.stream()
                        .map(frame -> "count(*) OVER (ORDER BY v %s %s BETWEEN %s)"
                                .formatted(order, unit, frame.formatted(offset))))
                .collect(Collectors.joining(", ", "SELECT v, ", " FROM " + Samples.column(input)));
    }
}
