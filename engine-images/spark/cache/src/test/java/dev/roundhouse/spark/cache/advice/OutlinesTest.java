package dev.roundhouse.spark.cache.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.advice.Outline.Term;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlinesTest {
    private static final Shop SHOP = new Shop();

    @Test
    void constantsAliasesAndOrderMakeNoDifference() {
        List<Outline> outlines = of("""
                SELECT city, sum(units * 2), count(*) FROM sales JOIN shops ON shop = shops.id
                WHERE year(sold) = 1970 AND units BETWEEN 1 AND 3 GROUP BY city""");

        assertThat(outlines).hasSize(1).isEqualTo(of("""
                SELECT count(*) AS n, sum(b.units * 2), a.city FROM shops a, sales b
                WHERE b.units > 5 AND a.id = b.shop AND year(b.sold) IN (1971, 1972) GROUP BY ALL ORDER BY n"""));
        Outline outline = outlines.get(0);
        assertThat(outline.filtered()).extracting(Term::name).containsExactly("units", "year_sold");
        assertThat(outline.grouped()).extracting(Term::sql).containsExactly("`shops`.`city`");
        assertThat(outline.measures()).extracting(Term::name).containsExactly("count_rows", "sum_units");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM sales, shops WHERE shop = shops.id AND (city = 'c4711' OR units = 4711)",
                "SELECT count(*) FROM sales WHERE abs(units - 4711) < 1",
                "SELECT count(*) FROM sales JOIN shops ON shop = shops.id AND units = shops.id + 4711",
                "SELECT count(*) FILTER (WHERE units = 4711) FROM sales JOIN shops ON shop = shops.id",
                "SELECT sum(CASE units WHEN 4711 THEN 1 END) FROM sales JOIN shops ON shop = shops.id",
                "SELECT sum(nullif(units, 4711)), count_if(units BETWEEN 1 AND 4711) FROM sales, shops WHERE shop = shops.id",
                "SELECT instr(city, '4711'), id > 4711, count(*) FROM shops GROUP BY 1, 2",
                "SELECT concat(city, '4711') FROM sales JOIN shops ON shop = shops.id"
            })
    void noConstantOfAConditionAndNoTextIsKept(String sql) {
        assertThat(of(sql)).isNotEmpty().asString().doesNotContain("4711");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM sales WHERE id = 1",
                "SELECT count(*) FROM range(10)",
                "SELECT count(*) FROM sales, shops WHERE shop < shops.id",
                "SELECT count(*) FROM sales LEFT JOIN shops ON shop = shops.id AND city = 'city1'"
            })
    void whatNoAdviceCouldHelpHasNoOutline(String sql) {
        assertThat(of(sql)).isEmpty();
    }

    private static List<Outline> of(String sql) {
        return Outlines.within(SHOP.spark.sql(sql).queryExecution().analyzed());
    }
}
