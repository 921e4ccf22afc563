package dev.roundhouse.spark.cache.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.Settings;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class AdvisorTest {
    private static final String JOIN = " FROM sales JOIN shops ON shop = shops.id ";

    private final Shop shop = new Shop();

    @Test
    void queriesOfOneJoinShareACubeThatServesOtherConstants() {
        String byCity = "SELECT city, avg(units)" + JOIN + "WHERE `the ``buyer``` = 'buyer%d' GROUP BY 1 ORDER BY 1";
        String byMonth = "SELECT date_trunc('month', sold), count(*)" + JOIN + "WHERE units > %d GROUP BY 1 ORDER BY 1";
        shop.run(byCity.formatted(0));
        List<Row> cities = shop.run(byCity.formatted(1));
        shop.run(byMonth.formatted(0));

        List<Recommendation> advice = recommend();

        assertThat(advice).singleElement().satisfies(cube -> {
            assertThat(cube.ddl())
                    .contains("`sales_summary`", "GROUPING SETS", "ZORDER BY")
                    .doesNotContain("buyer0");
            assertThat(cube.queries()).isEqualTo(3);
            assertThat(cube.rows()).isBetween(55L, 80L);
        });
        assertThat(shop.history().values().stream().mapToLong(Tally::queries).sum())
                .isEqualTo(3);
        shop.run("USE spark_catalog.default");
        shop.run(advice.get(0).ddl());
        shop.run("USE " + Shop.SCHEMA);
        assertThat(shop.run(byCity.formatted(1))).isEqualTo(cities);
        shop.run(byCity.formatted(3));
        shop.run(byMonth.formatted(4));
        assertThat(shop.hits()).isEqualTo(3);
        assertThat(recommend()).isEmpty();
    }

    @Test
    void whatAnAggregateWouldNotShrinkOrServeGetsTheJoin() {
        List<String> queries = List.of(
                "SELECT sales.id, sum(units)" + JOIN + "GROUP BY 1",
                "SELECT sum(if(city = 'city1', units, 0))" + JOIN,
                "SELECT max(10 DIV units)" + JOIN + "WHERE units <> 0",
                "SELECT sold, city" + JOIN + "WHERE units = 1");
        queries.forEach(shop::run);
        shop.run("SELECT id, count(*) FROM sales GROUP BY id");

        List<Recommendation> advice = recommend();

        assertThat(advice).singleElement().satisfies(join -> {
            assertThat(join.ddl()).doesNotContain("GROUP BY");
            assertThat(join.queries()).isEqualTo(4);
            assertThat(join.rows()).isEqualTo(1000);
        });
        shop.run(advice.get(0).ddl());
        queries.forEach(shop::run);
        assertThat(shop.hits()).isEqualTo(4);
    }

    @Test
    void aMeasureThatFailsWithoutItsFilterIsLeftOutOfTheCube() {
        shop.run("SELECT max(10 DIV units) FROM sales WHERE units <> 0");
        shop.run("SELECT max(id) FROM sales WHERE units <> 0");

        assertThat(recommend()).singleElement().satisfies(cube -> {
            assertThat(cube.queries()).isOne();
            assertThat(shop.run(cube.ddl())).hasSize(1);
        });
    }

    @Test
    void aPathIsAdvisedOnInASessionWithNoSchema() {
        String path = shop.location + "-rows `1`";
        shop.spark.table("shops").write().parquet(path);
        String query = "SELECT count(*) FROM parquet.`" + path.replace("`", "``") + "` WHERE city = 'city1'";
        shop.run("USE lake");
        shop.run(query);

        shop.run(recommend().get(0).ddl());

        shop.run(query);
        assertThat(shop.hits()).isOne();
    }

    @Test
    void floatingSumsAreAdvisedOnlyWhereTheyWouldBeServed() {
        shop.run("SELECT city, sum(weight)" + JOIN + "GROUP BY city");
        assertThat(recommend()).isEmpty();

        shop.spark.conf().set(Settings.INEXACT_SUMS, true);
        assertThat(recommend()).hasSize(1);
    }

    @Test
    void theGreatestBenefitComesFirstUnderANameThatIsFree() {
        took(1000, "SELECT city, count(*)" + JOIN + "GROUP BY city");
        took(1200, "SELECT city, count(*) FROM shops GROUP BY city");
        took(5000, "SELECT shop, count(*) FROM sales GROUP BY shop");
        shop.run("CACHE LAZY TABLE sales_summary USING parquet AS SELECT id FROM shops");

        List<Recommendation> advice = recommend();

        assertThat(advice).extracting(Recommendation::seconds).containsExactly(5.0, 1.0, 1.2);
        assertThat(advice.get(0).ddl()).contains("`sales_summary_2`");
        assertThat(Advisor.recommend(shop.spark, shop.store(), 2)).isEqualTo(advice.subList(0, 2));
    }

    @Test
    void aDroppedTableOrAnUnbuiltCacheEndsTheAdvice() {
        shop.run("CREATE TABLE passing AS SELECT * FROM shops");
        shop.run("SELECT count(*) FROM passing");
        shop.run("SELECT count(*) FROM shops");
        assertThat(recommend()).hasSize(2);

        shop.run("DROP TABLE passing");
        shop.run("CACHE LAZY TABLE cities USING parquet AS SELECT city, count(*) AS n FROM shops GROUP BY city");

        assertThat(recommend()).isEmpty();
    }

    private void took(long millis, String sql) {
        Set<Outline> outlines =
                Set.copyOf(Outlines.within(shop.spark.sql(sql).queryExecution().analyzed()));
        Ledger.of(shop.store()).add(new Run(List.of(), outlines, outlines, millis, System.currentTimeMillis()));
    }

    private List<Recommendation> recommend() {
        return Advisor.recommend(shop.spark, shop.store(), 10);
    }
}
