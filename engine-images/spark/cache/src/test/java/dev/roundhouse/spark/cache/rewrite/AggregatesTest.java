package dev.roundhouse.spark.cache.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.Settings;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AggregatesTest {
    private static final String MEASURES =
            "count(*), count(quantity), sum(quantity), min(price), max(day), avg(quantity), avg(price), avg(cost), sum(cost)";

    private final Shop shop = new Shop();

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void groupsRollUp(String ansi) {
        shop.set("spark.sql.ansi.enabled", ansi);
        shop.cache("c", "SELECT item_id, store_id, " + MEASURES + " FROM sales GROUP BY ALL");
        shop.serves(
                "c",
                "SELECT store_id, item_id, " + MEASURES + " FROM sales GROUP BY ALL",
                "SELECT item_id % 2, " + MEASURES + " FROM sales GROUP BY ALL HAVING count(1) > 1 ORDER BY sum(price)",
                "SELECT " + MEASURES + " FROM sales WHERE item_id = 99",
                "SELECT grouping(item_id), store_id, " + MEASURES + " FROM sales GROUP BY CUBE (item_id, store_id)",
                "SELECT sum(price) FILTER (WHERE item_id = 2), count(DISTINCT item_id), sum(store_id) FROM sales");
        shop.passesOver("SELECT max(price) FROM sales", "it lacks max(price)");
        shop.passesOver("SELECT count(*) FROM sales GROUP BY day", "it is not grouped by day");
        shop.passesOver("SELECT item_id FROM sales", "the query needs rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void aCaseOnKeysPicksAmongStoredAggregates(String ansi) {
        shop.set("spark.sql.ansi.enabled", ansi);
        shop.cache("c", "SELECT item_id, store_id, sum(huge), " + MEASURES + " FROM sales GROUP BY ALL");
        String cases = """
                sum(CASE WHEN item_id = 1 THEN price ELSE 0 END), sum(CASE WHEN item_id = 9 THEN price END),
                sum(CASE item_id WHEN 1 THEN quantity WHEN 2 THEN price WHEN 3 THEN cost END),
                avg(IF(item_id > 2, price, NULL)), avg(IF(item_id > 2, price, 0)), avg(IF(item_id = 0, quantity, price)),
                count(CASE WHEN item_id = 1 THEN quantity WHEN item_id = 2 THEN 7 END), min(IF(item_id = 3, price, 50)),
                sum(nvl(quantity, 0)), avg(coalesce(quantity, 0)), sum(CAST(quantity AS BIGINT)),
                sum(IF(item_id = 1, huge, 0)) FILTER (WHERE store_id > 0)
                """;
        shop.serves(
                "c",
                "SELECT store_id, " + cases + " FROM sales GROUP BY store_id",
                "SELECT " + cases + " FROM sales WHERE store_id = 9",
                "SELECT sum(IF(kind = 'food', price, 0)) FROM sales JOIN items ON item_id = items.id");
        shop.passesOver("SELECT sum(IF(quantity = 1, price, 0)) FROM sales", "it lacks sum(quantity, price)");
        shop.passesOver("SELECT sum(IF(item_id = 1, price, 1)) FROM sales", "it lacks sum(item_id, price)");
        shop.passesOver("SELECT sum(CAST(price AS INT)) FROM sales", "it lacks sum(price)");
        shop.passesOver("SELECT avg(IF(item_id = 1, huge, 0)) FROM sales", "the values are so large");
    }

    @Test
    void aPivotIsServed() {
        shop.cache("c", "SELECT item_id, store_id, sum(price), max(day) FROM sales GROUP BY ALL");
        String pivot =
                "SELECT * FROM (SELECT item_id, store_id, %s AS v FROM sales) PIVOT (%s(v) FOR item_id IN (1, 2, 9))";
        shop.serves("c", pivot.formatted("price", "sum"), pivot.formatted("day", "max"));
    }

    @Test
    void aViewNeedsOnlyTheColumnsThatAreRead() {
        String view = Shop.name();
        shop.sql("CREATE VIEW " + view + " AS SELECT item_id, sum(price) AS total, sum(weight) AS heavy, max(id) AS top"
                + " FROM sales GROUP BY item_id");
        shop.cache("c", "SELECT item_id, store_id, sum(price) FROM sales GROUP BY ALL");
        shop.serves(
                "c",
                "SELECT total FROM " + view + " WHERE item_id > 1 ORDER BY total",
                "SELECT name, total FROM (SELECT *, map(top, 1) FROM " + view + ") LEFT JOIN items ON id = item_id");
        shop.passesOver("SELECT total FROM " + view + " WHERE top > 57", "it lacks max(id)");
    }

    @Test
    void aggregatesThatDifferOnlyInWhatNoCacheHoldsStayApart() {
        shop.cache("c", "SELECT id FROM sales");
        shop.serves(
                "c",
                "SELECT max(id + (SELECT max(id) FROM range(3))), max(id + (SELECT max(id) FROM range(9))) FROM sales",
                "SELECT count_if(id IN (SELECT * FROM VALUES 1)), count_if(id IN (SELECT * FROM VALUES 99)) FROM sales");
    }

    @Test
    void aCollatedKeyDependsOnTheOrderOfRows() {
        shop.cache("c", "SELECT name FROM items");
        shop.passesOver("SELECT name COLLATE UTF8_LCASE, count(*) FROM items GROUP BY 1", "a collated string");
    }

    @Test
    void aDataFramesDistinctIsServed() {
        shop.cache("c", "SELECT item_id, store_id, count(*) FROM sales GROUP BY ALL");
        Dataset<Row> sales = shop.session().sql("SELECT item_id, store_id FROM sales WHERE item_id < 2");
        assertThat(Shop.cachesOf(sales.distinct())).containsExactly("c");
        assertThat(sales.distinct().count()).isEqualTo(8);
        assertThat(Shop.cachesOf(sales.dropDuplicates(new String[] {"item_id"})))
                .isEmpty();
    }

    @Test
    void aCubeReadsItsSmallestGroupingThatServes() {
        shop.cache(
                "c",
                "SELECT item_id, store_id, day, sum(price) FROM sales"
                        + " GROUP BY GROUPING SETS ((item_id, store_id), (store_id), (store_id), (day), ())");
        String byStore = "SELECT sum(price) FROM sales WHERE store_id > 1";
        String byItem = "SELECT item_id, sum(price) FROM sales GROUP BY item_id";
        String total = "SELECT sum(price) FROM sales";
        shop.serves("c", byStore, byItem, total);
        assertThat(shop.verdicts(byStore)).contains("grouping (store_id)");
        assertThat(shop.verdicts(byItem)).contains("grouping (item_id, store_id)");
        assertThat(shop.verdicts(total)).contains("grouping ()");
        shop.passesOver(byStore + " GROUP BY day", "none of its groupings has all of day, store_id");
    }

    @Test
    void aCacheOfNoRowsGivesNoGroups() {
        shop.cache("c", "SELECT count(*), sum(price) FROM sales WHERE id < 0");
        shop.serves(
                "c",
                "SELECT count(*), sum(price) FROM sales WHERE id < 0",
                "SELECT 'all', count(*) FROM sales WHERE id < 0 GROUP BY 1",
                "SELECT name, count(*) FROM sales, items WHERE sales.id < 0 GROUP BY name",
                "SELECT count(*) FROM sales WHERE id < 0 AND (SELECT min(id) FROM items) > 0");
    }

    @Test
    void aDistinctCountServesOnlyItsOwnGrouping() {
        shop.cache("c", "SELECT item_id, count(DISTINCT quantity) FROM sales GROUP BY item_id");
        shop.serves("c", "SELECT count(DISTINCT quantity) FROM sales WHERE item_id > 1 GROUP BY item_id");
        shop.passesOver("SELECT count(DISTINCT quantity) FROM sales", "can't be rolled up");
    }

    @Test
    void aKeyHeldToOneValueCountsAsGroupedBy() {
        String measures = "count(DISTINCT quantity), median(price), avg(price), count(*)";
        shop.cache("c", "SELECT item_id, store_id, " + measures + " FROM sales GROUP BY ROLLUP (item_id, store_id)");
        String select = "SELECT " + measures + " FROM sales";
        shop.serves(
                "c",
                select,
                select + " WHERE item_id = 1",
                select + " WHERE 99 = item_id AND store_id = 1L",
                select + " WHERE store_id = 2 GROUP BY item_id");
        shop.passesOver(select + " WHERE store_id = 2", "can't be rolled up");
        shop.passesOver(select + " WHERE item_id IN (1, 2)", "can't be rolled up");
    }

    @Test
    void aCacheWithHavingNeverRollsUp() {
        String groups = "SELECT item_id, sum(quantity) AS total FROM sales GROUP BY item_id HAVING total > ";
        shop.cache("c", groups + 34);
        shop.serves("c", groups + 34, groups + 36);
        shop.passesOver(groups + 10, "its filter on total");
        shop.passesOver("SELECT sum(quantity) FROM sales", "c: ");
    }

    @Test
    void floatingSumsAreServedOnlyOnRequest() {
        shop.cache("groups", "SELECT item_id, sum(weight) FROM sales GROUP BY item_id");
        shop.cache("rows", "SELECT weight, quantity FROM sales");
        String query = "SELECT round(sum(weight), 6), round(avg(weight), 6) FROM sales";
        shop.passesOver(query, "groups: sum(weight) adds in floating point");
        shop.passesOver(query, "rows: sum(weight) adds in floating point");
        shop.passesOver("SELECT sum(w) FROM (SELECT weight AS w FROM sales LIMIT 100)", "the query's sum adds");
        shop.set(Settings.INEXACT_SUMS, "true");
        shop.serves("groups", query);
        shop.passesOver("SELECT first(quantity) FROM sales", "first(quantity) depends on the order of rows");
    }

    @Test
    void anAverageOfHugeIntegersIsNotServed() {
        shop.cache("groups", "SELECT item_id, avg(huge) FROM sales GROUP BY item_id");
        shop.cache("rows", "SELECT huge FROM sales");
        shop.passesOver("SELECT avg(huge) FROM sales", "groups: the values are so large");
        shop.passesOver("SELECT avg(huge) FROM sales", "rows: the values are so large");
        shop.serves("groups", "SELECT sum(huge) FROM sales");
    }

    @Test
    void aSumThatOverflowsFailsAsItWouldHave() {
        shop.cache("c", "SELECT sum(huge * 100) FROM sales");
        shop.passesOver("SELECT sum(huge * 100) FROM sales", "the values are so large");
    }

    @Test
    void aFloatingKeyHasLostTheSignOfZero() {
        shop.cache("c", "SELECT zero, count(*) FROM sales GROUP BY zero");
        shop.serves("c", "SELECT zero, count(*) FROM sales WHERE zero > -1 GROUP BY zero");
        shop.passesOver("SELECT count(*) FROM sales GROUP BY CAST(zero AS STRING)", "0.0 and -0.0");
    }
}
