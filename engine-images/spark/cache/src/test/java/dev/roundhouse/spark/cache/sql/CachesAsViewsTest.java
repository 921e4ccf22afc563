package dev.roundhouse.spark.cache.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class CachesAsViewsTest extends Statements {
    private static final String NOT_FOUND = "TABLE_OR_VIEW_NOT_FOUND";

    @Test
    void readsTheQueryAndIsNeverStale() {
        fill();
        run("CACHE TABLE totals USING parquet AS " + TOTALS);
        assertThat(lines("EXPLAIN SELECT * FROM totals").getFirst()).contains("Used " + schema + ".totals");
        assertThat(lines("SELECT totals.region, total FROM Totals")).containsExactlyInAnyOrder("n 3", "s 4");

        run("INSERT INTO sales VALUES ('n', 2023, 8)");
        assertThat(lines("SELECT a.region FROM totals a JOIN totals b ON a.total > b.total"
                        + " WHERE a.total = (SELECT max(total) FROM totals)"))
                .containsExactly("n");
    }

    @Test
    void keepsTheSchemaAndSettingsOfItsDefinition() {
        fill();
        run("SET TIME ZONE 'Asia/Tokyo'");
        run("CACHE LAZY TABLE c DISABLE REWRITE AS"
                + " WITH c AS (SELECT hour(timestamp_seconds(price)) AS h FROM sales) SELECT max(h) AS h FROM c");
        run("SET TIME ZONE 'UTC'");
        run("USE " + schema.replace("lake", "spark_catalog"));
        run("CREATE TEMPORARY VIEW sales AS SELECT 3600 AS price");
        run("CREATE VIEW v AS SELECT h FROM " + schema + ".c");
        assertThat(lines("SELECT * FROM " + schema + ".c UNION ALL SELECT * FROM v"))
                .containsExactly("9", "9");
    }

    @Test
    void mayBeReadByAnotherCacheThatThenFollowsItsDefinition() {
        fill();
        run("CACHE LAZY TABLE a DISABLE REWRITE AS SELECT price FROM sales");
        run("CACHE TABLE b USING parquet AS SELECT max(price) AS top FROM a");
        run("DROP CACHE a");
        run("CACHE LAZY TABLE a DISABLE REWRITE AS SELECT price FROM sales WHERE year = 2023");
        assertThat(lines("SELECT top FROM b")).containsExactly("2");
        assertThat(describe("b")).containsEntry("state", "stale");
    }

    @Test
    void givesWayToATableAndCannotBeWritten() {
        run("CACHE LAZY TABLE c DISABLE REWRITE AS SELECT price FROM sales");
        assertThatThrownBy(() -> run("INSERT INTO c VALUES (1)")).hasMessageContaining(NOT_FOUND);
        assertThatThrownBy(() -> run("DELETE FROM c")).hasMessageContaining(NOT_FOUND);
        run("CREATE TABLE c (other INT) USING iceberg");
        assertThat(spark.sql("SELECT * FROM IDENTIFIER('' || 'c')").columns()).containsExactly("other");
    }

    @Test
    void doesNotStandInForItsOwnDroppedTable() {
        run("CACHE LAZY TABLE sales DISABLE REWRITE");
        run("DROP TABLE sales");
        assertThatThrownBy(() -> run("SELECT * FROM sales")).hasMessageContaining(NOT_FOUND);
    }
}
