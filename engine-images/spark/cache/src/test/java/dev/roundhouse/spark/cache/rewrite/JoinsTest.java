package dev.roundhouse.spark.cache.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JoinsTest {
    private static final String STAR =
            " FROM sales s JOIN items i ON s.item_id = i.id JOIN stores t ON s.store_id = t.id";

    private final Shop shop = new Shop();

    @Test
    void joinsMatchInAnyOrderAndSpelling() {
        shop.cache("c", "SELECT s.id, item_id, quantity, price, kind, city" + STAR);
        shop.serves(
                "c",
                "SELECT city, price FROM stores t, items i, sales s WHERE t.id = store_id AND i.id = item_id",
                "SELECT i.id, quantity + 1" + STAR + " WHERE kind = 'food' ORDER BY s.id LIMIT 5",
                "WITH w AS (SELECT s.*, city" + STAR + ") SELECT city FROM w",
                "SELECT kind, count(DISTINCT city), avg(quantity)" + STAR + " GROUP BY ROLLUP (kind)",
                "SELECT DISTINCT kind" + STAR,
                "SELECT (SELECT max(price)" + STAR + ")",
                "SELECT kind, rank() OVER (PARTITION BY city ORDER BY price)" + STAR);
        shop.passesOver("SELECT name" + STAR, "it lacks the column name");
        shop.passesOver(
                "SELECT kind" + STAR.replace("s.store_id = t.id", "s.item_id = t.id"),
                "its join on store_id, id leaves out");
    }

    @Test
    void aJoinMayBeRepeatedOnEachSideOfAnOr() {
        shop.cache("c", "SELECT item_id, quantity, size FROM sales JOIN items ON item_id = items.id");
        String select = "SELECT quantity FROM sales, items i WHERE (item_id = i.id AND size = 3) OR ";
        shop.serves("c", select + "(quantity = 2 AND i.id = item_id)");
        shop.passesOver(select + "quantity = 2", "its join on item_id, id");
    }

    @Test
    void aFilterMayBeNarrowerButNotWider() {
        shop.cache("c", "SELECT id, quantity, day FROM sales WHERE quantity BETWEEN 2 AND 5 AND item_id IN (1, 2, 3)");
        String select = "SELECT id FROM sales WHERE ";
        shop.serves(
                "c",
                select + "item_id IN (3, 2, 1) AND quantity > 1 AND 6 > quantity",
                select + "item_id BETWEEN 1 AND 3 AND (quantity = 2 OR quantity = 4) AND day > '2025-01-01'",
                select + "item_id IN (1, 2, 3) AND NOT (quantity < 3L OR quantity > 5) AND day < current_date()");
        shop.passesOver(select + "item_id IN (1, 2, 3) AND quantity >= 2", "its filter on quantity leaves out");
        shop.passesOver(
                select + "item_id IN (1, 2, 3) AND (quantity = 2 OR quantity IS NULL)", "its filter on quantity");
        shop.passesOver(select + "item_id = 1 AND quantity = 2", "it lacks the column item_id");
    }

    @Test
    void aQueryMayJoinMoreTables() {
        shop.cache("c", "SELECT item_id, store_id, sum(price), avg(quantity) FROM sales GROUP BY ALL");
        shop.serves(
                "c",
                "SELECT kind, city, sum(price), avg(price), avg(quantity), count(*)" + STAR + " GROUP BY ALL",
                "SELECT count(size), sum(size), min(name), count(DISTINCT city)" + STAR + " WHERE city <> 'Oslo'",
                "SELECT name, sum(price) FROM sales, items WHERE item_id < items.id GROUP BY name");
    }

    @Test
    void aQueryMayLackTablesOnlyByKeysThatHeld() {
        String query = "SELECT item_id, sum(price) FROM sales GROUP BY item_id";
        shop.cache("c", "SELECT i.id, kind, sum(price) FROM sales s JOIN items i ON s.item_id = i.id GROUP BY ALL");
        shop.passesOver(query, "it also joins");

        shop.sql("ALTER TABLE items ADD PRIMARY KEY (id)");
        shop.sql("ALTER TABLE stores ADD PRIMARY KEY (id)");
        shop.sql("ALTER TABLE sales ADD FOREIGN KEY (item_id) REFERENCES items (id)");
        shop.sql("ALTER TABLE sales ADD FOREIGN KEY (store_id) REFERENCES stores (id)");
        shop.sql("REFRESH CACHE c");
        shop.serves("c", query);

        shop.sql("DROP CACHE c");
        shop.cache("orphans", "SELECT item_id, price" + STAR);
        shop.cache("filtered", "SELECT item_id, price FROM sales s JOIN items i ON s.item_id = i.id AND size > 2");
        shop.passesOver(query, "orphans: it also joins");
        shop.passesOver(query, "filtered: it also joins");
    }

    @Test
    void aTableJoinedToItselfMatchesEitherWayRound() {
        shop.cache("c", "SELECT a.name, b.size FROM items a JOIN items b ON a.id = b.size");
        shop.serves("c", "SELECT y.name, x.size FROM items x JOIN items y ON x.size = y.id");
        shop.passesOver("SELECT x.name FROM items x JOIN items y ON x.size = y.id", "c: ");
    }

    @Test
    void anOuterJoinOrUnionMatchesOnlyItself() {
        String outer = " FROM sales s LEFT JOIN stores t ON s.store_id = t.id";
        shop.cache("c", "SELECT city, sum(price)" + outer + " GROUP BY city");
        shop.serves("c", "SELECT sum(price) FROM sales a LEFT JOIN stores b ON b.id = store_id WHERE city IS NULL");
        shop.passesOver("SELECT sum(price)" + outer + " AND city = 'Lima'", "the same subquery, outer join");
        shop.passesOver("SELECT sum(price)" + outer.replace("LEFT", "RIGHT"), "the same subquery, outer join");
        shop.passesOver("SELECT sum(price)" + outer.replace("LEFT", ""), "the same subquery, outer join");

        String view = Shop.name();
        String union = "SELECT id, name FROM items UNION ALL SELECT id, city FROM stores";
        shop.sql("CREATE VIEW " + view + " AS " + union);
        shop.sql("CACHE TABLE " + view + " USING orc");
        shop.serves(view, "SELECT name FROM " + view + " WHERE id = 1", union);
    }

    @Test
    void theCheapestCandidateWins() {
        shop.cache("rows", "SELECT * FROM sales");
        shop.cache("groups", "SELECT item_id, count(*) FROM sales GROUP BY item_id");
        String query = "SELECT count(*) FROM sales WHERE item_id = 1";
        shop.serves("groups", query);
        assertThat(shop.verdicts(query)).containsPattern("Used .*groups\nPassed over .*rows: .*groups reads less");
        shop.sql("ALTER CACHE groups DISABLE REWRITE");
        shop.serves("rows", query);
        assertThat(shop.verdicts(query)).contains("groups: it has DISABLE REWRITE");
    }
}
