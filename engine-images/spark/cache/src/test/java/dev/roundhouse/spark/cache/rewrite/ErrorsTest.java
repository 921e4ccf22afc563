package dev.roundhouse.spark.cache.rewrite;

import org.junit.jupiter.api.Test;

/** A query that its sources answer does not fail on a cache. */
class ErrorsTest {
    private final Shop shop = new Shop();
    private final String table = Shop.name();

    @Test
    void aCastDoesNotMeetThePartitionsThatAreLeftOut() {
        shop.sql("CREATE TABLE " + table
                + " USING parquet PARTITIONED BY (kind) AS VALUES ('7', 'number'), ('abc', 'text') AS t(entry, kind)");
        shop.cache("c", "SELECT * FROM " + table);
        String cast = "SELECT entry FROM " + table + " WHERE CAST(entry AS INT) > 1 AND ";
        shop.serves("c", cast + "kind = 'number'", cast + "upper(kind) = 'NUMBER'");
    }

    @Test
    void largeValuesThatCancelOutAreNotAddedInAnotherOrder() {
        shop.sql(
                "CREATE TABLE " + table
                        + " USING parquet AS SELECT IF(id % 2 = 0, 1, -1) * 9223372036854775807 AS large FROM range(0, 4, 1, 1)");
        String sum = "SELECT sum(large) FROM " + table;
        shop.sql("CACHE TABLE sorted USING parquet PARTITIONED BY (large) AS SELECT large FROM " + table);
        shop.passesOver(sum, "sorted: the values are so large");
        shop.cache("counted", "SELECT large, count(*) FROM " + table + " GROUP BY large");
        shop.serves("counted", sum);
    }
}
