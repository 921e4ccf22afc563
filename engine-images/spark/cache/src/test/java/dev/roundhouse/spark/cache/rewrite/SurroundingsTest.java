package dev.roundhouse.spark.cache.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.refresh.Background;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SurroundingsTest {
    private final Shop shop = new Shop();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id, rand(1) FROM sales                                      | rand is not deterministic
            WITH r AS (SELECT uuid() u FROM sales) SELECT a.u FROM r a, r b    | uuid is not deterministic
            SELECT id FROM sales WHERE id IN (SELECT id FROM items WHERE rand() < 1) | rand is not deterministic
            SELECT id FROM sales WHERE day < current_date()                    | depends on when or by whom
            SELECT id FROM sales WHERE day < CAST('today' AS DATE)             | depends on when or by whom
            SELECT id, current_user() FROM sales                               | depends on when or by whom
            SELECT id FROM sales ORDER BY id LIMIT 3                           | LIMIT and OFFSET
            SELECT id FROM sales TABLESAMPLE (5 PERCENT)                       | (Sample)
            SELECT item_id, collect_list(id) FROM sales GROUP BY item_id       | collect_list depends on the order
            SELECT DISTINCT name COLLATE UTF8_LCASE FROM items                 | collated string
            SELECT row_number() OVER (ORDER BY item_id), id FROM sales         | the order of ties
            SELECT sum(id) OVER (ORDER BY item_id ROWS 1 PRECEDING) FROM sales | the window of sum
            SELECT _metadata.file_name FROM sales                              | metadata column
            SELECT lake.system.bucket(4, id) FROM sales                        | could change unnoticed
            SELECT id FROM range(3)                                            | (Range)
            """)
    void whatCannotBeKeptRightIsRefused(String query, String reason) {
        assertThatThrownBy(() -> shop.cache("c", query))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT price FROM sales ORDER BY day, id",
                "SELECT n FROM (SELECT id + 1 AS n FROM sales ORDER BY quantity)",
                "SELECT item_id FROM sales GROUP BY item_id, store_id ORDER BY sum(price), store_id",
                "SELECT item_id, item_id, count(*) FROM sales GROUP BY item_id",
                "SELECT item_id, item_id, count(*) FROM sales GROUP BY item_id HAVING count(*) > 1"
            })
    void aCacheServesItsOwnText(String query) {
        shop.cache("c", query);
        shop.serves("c", query);
    }

    @Test
    void aTemporaryViewIsRefusedEvenWhereItHidesATable() {
        shop.sql("CREATE TEMPORARY VIEW sales AS SELECT * FROM items");
        assertThatThrownBy(() -> shop.cache("c", "SELECT id FROM sales")).hasMessageContaining("temporary view sales");
        assertThatThrownBy(() -> shop.cache("c", "WITH sales AS (SELECT id FROM sales) SELECT id FROM sales"))
                .hasMessageContaining("temporary view sales");
        shop.cache("c", "WITH sales AS (SELECT id FROM stores) SELECT id FROM sales");
        shop.serves("c", "SELECT id FROM stores");
    }

    @Test
    void aCacheOutlivesTheSchemaThatWasCurrentAtItsDefinition() {
        String home = shop.session().catalog().currentDatabase();
        String gone = Shop.name();
        shop.sql("CREATE SCHEMA " + gone);
        shop.sql("USE " + gone);
        shop.sql("CACHE TABLE %1$s.c USING parquet AS SELECT id FROM %1$s.sales".formatted(home));
        shop.sql("USE " + home);
        shop.sql("DROP SCHEMA " + gone);
        shop.sql("REFRESH CACHE c FULL");
        shop.serves("c", "SELECT id FROM sales");
    }

    @Test
    void theTimeZoneMattersOnlyWhereItIsUsed() {
        shop.cache("c", "SELECT to_date(at) AS d, year(day), count(*) FROM sales GROUP BY ALL");
        String byDate = "SELECT to_date(at), count(*) FROM sales GROUP BY ALL";
        shop.serves("c", byDate);
        shop.set("spark.sql.session.timeZone", "Asia/Tokyo");
        shop.passesOver(byDate, "it is not grouped by at");
        shop.serves("c", "SELECT year(day), count(*) FROM sales GROUP BY ALL");
        shop.set("spark.sql.legacy.timeParserPolicy", "LEGACY");
        shop.passesOver("SELECT count(*) FROM sales", "another value of spark.sql.legacy.timeParserPolicy");
    }

    @Test
    void aNestedTimestampIsWrittenInTheSessionsZone() {
        String query = "SELECT CAST(array(at) AS STRING) FROM sales";
        shop.cache("c", query);
        shop.serves("c", query);
        shop.set("spark.sql.session.timeZone", "Asia/Tokyo");
        shop.passesOver(query, "it lacks the column at");
    }

    @Test
    void whatDependsOnTheRowsPlacesReadsTheSources() {
        shop.cache("c", "SELECT * FROM sales");
        shop.passesOver("SELECT id, monotonically_increasing_id() FROM sales", "not deterministic");
        shop.passesOver("SELECT input_file_name() FROM sales", "not deterministic");
        shop.passesOver("SELECT id FROM sales TABLESAMPLE (50 PERCENT) REPEATABLE (1)", "Sample may depend");
    }

    @Test
    void aRedefinedViewIsNotServedFromItsOldRows() {
        String view = Shop.name();
        shop.sql("CREATE VIEW " + view + " AS SELECT id FROM sales WHERE item_id = 1");
        shop.sql("CACHE TABLE " + view + " USING parquet");
        shop.sql("CREATE OR REPLACE VIEW " + view + " AS SELECT id FROM sales WHERE item_id = 2");
        shop.passesOver("SELECT * FROM " + view, "redefined");
        shop.sql("REFRESH CACHE " + view);
        shop.serves(view, "SELECT * FROM " + view);
    }

    @Test
    void aLazyCacheIsBuiltByTheFirstQueryThatItCouldServe() {
        shop.sql("CACHE LAZY TABLE c USING parquet AS SELECT item_id, count(*) FROM sales GROUP BY item_id");
        shop.sql("SELECT max(id) FROM sales");
        assertThat(shop.verdicts("SELECT count(*) FROM sales")).contains("not built yet");
        Background.awaitIdle(shop.session());
        assertThat(shop.verdicts("SELECT count(*) FROM sales")).contains("not built yet");
        shop.sql("SELECT count(*) FROM sales");
        Background.awaitIdle(shop.session());
        shop.serves("c", "SELECT count(*) FROM sales");
    }

    @Test
    void anInsertIsServedAndKeepsRequiredColumns() {
        String target = "lake." + shop.session().catalog().currentDatabase() + "." + Shop.name();
        shop.sql("CREATE TABLE " + target + " (item_id INT, sold BIGINT NOT NULL) USING iceberg");
        String query = "SELECT item_id, count(*) FROM sales GROUP BY item_id";
        shop.cache("c", query);
        assertThat(shop.verdicts("INSERT INTO " + target + " " + query)).contains("Used");
        shop.sql("INSERT INTO " + target + " " + query);
        assertThat(shop.sql("SELECT * FROM " + target)).containsExactlyInAnyOrderElementsOf(shop.sql(query));
    }

    @ParameterizedTest
    @CsvSource({"spark_catalog, parquet", "lake, iceberg"})
    void sparksOwnCacheStillFollowsWrites(String catalog, String format) {
        String table = catalog + "." + shop.session().catalog().currentDatabase() + "." + Shop.name();
        shop.sql("CREATE TABLE " + table + " USING " + format + " AS SELECT 1 AS n");
        String query = "SELECT sum(n) FROM " + table;
        shop.cache("c", query);
        Dataset<Row> kept = shop.session().sql(query);
        assertThat(Shop.cachesOf(kept)).containsExactly("c");
        kept.persist().count();

        shop.sql("INSERT INTO " + table + " VALUES (2)");
        Dataset<Row> again = shop.session().sql(query);
        assertThat(again.queryExecution().optimizedPlan().toString()).contains("InMemoryRelation");
        assertThat(again.first().getLong(0)).isEqualTo(3);

        shop.sql("REFRESH CACHE c");
        shop.passesOver(query, "Spark's own CACHE TABLE");
        again.unpersist();
        shop.serves("c", query);
    }

    @Test
    void aChainOfAliasesIsNotExpandedWithoutEnd() {
        shop.cache("c", "SELECT id FROM sales");
        String query = "SELECT id AS n FROM sales";
        for (int i = 0; i < 40; i++) {
            query = "SELECT n % 3 + n % 5 AS n FROM (" + query + ")";
        }
        String deep = query;
        assertThat(shop.session().sql(deep).queryExecution().normalized()).isInstanceOf(Served.class);
        assertThatThrownBy(() -> shop.cache("deep", deep)).hasMessageContaining("over 10,000 parts");
    }
}
