package dev.roundhouse.spark.testing.ssb;

import io.trino.tpch.Distributions;
import java.util.function.Function;

/** The four small tables. Their words are TPC-H's. */
final class Dimensions {
    private static final Distributions WORDS = Distributions.getDefaultDistributions();
    private static final Draws DRAW = new Draws("id");

    private Dimensions() {}

    /** Seven years of days. The specification leaves the seasons and holidays open. */
    static String date() {
        return """
                SELECT int(date_format(day, 'yyyyMMdd')) AS d_datekey,
                  date_format(day, 'MMMM d, yyyy') AS d_date,
                  date_format(day, 'EEEE') AS d_dayofweek,
                  date_format(day, 'MMMM') AS d_month,
                  year(day) AS d_year,
                  year(day) * 100 + month(day) AS d_yearmonthnum,
                  date_format(day, 'MMMyyyy') AS d_yearmonth,
                  dayofweek(day) AS d_daynuminweek,
                  dayofmonth(day) AS d_daynuminmonth,
                  dayofyear(day) AS d_daynuminyear,
                  month(day) AS d_monthnuminyear,
                  int((dayofyear(day) + 6) DIV 7) AS d_weeknuminyear,
                  CASE WHEN month(day) <= 2 THEN 'Winter' WHEN month(day) <= 5 THEN 'Spring'
                    WHEN month(day) <= 8 THEN 'Summer' WHEN month(day) <= 10 THEN 'Fall'
                    ELSE 'Christmas' END AS d_sellingseason,
                  int(dayofweek(day) = 7) AS d_lastdayinweekfl,
                  int(day = last_day(day)) AS d_lastdayinmonthfl,
                  int(date_format(day, 'MM-dd') IN ('01-01', '07-04', '11-11', '12-25')) AS d_holidayfl,
                  int(weekday(day) < 5) AS d_weekdayfl
                FROM (SELECT explode(sequence(DATE '1992-01-01', DATE '1998-12-31')) AS day)""";
    }

    static String customer(long rows) {
        return """
                SELECT int(id) AS c_custkey, format_string('Customer#%%09d', id) AS c_name, %s, %s AS c_mktsegment
                FROM range(1, %d, 1, 1)""".formatted(contact("c"), DRAW.oneOf("segment", WORDS.getMarketSegments()), rows + 1);
    }

    static String supplier(long rows) {
        return """
                SELECT int(id) AS s_suppkey, format_string('Supplier#%%09d', id) AS s_name, %s
                FROM range(1, %d, 1, 1)""".formatted(contact("s"), rows + 1);
    }

    static String part(long rows) {
        return """
                SELECT int(id) AS p_partkey,
                  concat(%s, ' ', %s) AS p_name,
                  concat('MFGR#', %s) AS p_mfgr,
                  concat(p_mfgr, %s) AS p_category,
                  concat(p_category, %s) AS p_brand1,
                  %s AS p_color, %s AS p_type, int(%s) AS p_size, %s AS p_container
                FROM range(1, %d, 1, 1)""".formatted(
                        DRAW.oneOf("first name", WORDS.getPartColors()),
                        DRAW.oneOf("second name", WORDS.getPartColors()),
                        DRAW.between("manufacturer", 1, 5),
                        DRAW.between("category", 1, 5),
                        DRAW.between("brand", 1, 40),
                        DRAW.oneOf("color", WORDS.getPartColors()),
                        DRAW.oneOf("type", WORDS.getPartTypes()),
                        DRAW.between("size", 1, 50),
                        DRAW.oneOf("container", WORDS.getPartContainers()),
                        rows + 1);
    }

    private static String contact(String table) {
        Draws draw = new Draws("id, '" + table + "'");
        String nation = draw.between("nation", 0, Nation.ALL.size() - 1);
        return """
                left(base64(unhex(sha1(concat('%1$s', id)))), int(%2$s)) AS %1$s_address,
                  concat(%3$s, %4$s) AS %1$s_city, %5$s AS %1$s_nation, %6$s AS %1$s_region,
                  concat(%7$s + 10, '-', %8$s, '-', %9$s, '-', %10$s) AS %1$s_phone""".formatted(
                        table,
                        draw.between("address", 10, 25),
                        of(nation, Nation::cityPrefix),
                        draw.between("city", 0, Nation.CITIES - 1),
                        of(nation, Nation::name),
                        of(nation, Nation::region),
                        nation,
                        draw.between("area", 100, 999),
                        draw.between("exchange", 100, 999),
                        draw.between("number", 1000, 9999));
    }

    private static String of(String nation, Function<Nation, String> property) {
        return Draws.at(nation, Nation.ALL.stream().map(property).toList());
    }
}
