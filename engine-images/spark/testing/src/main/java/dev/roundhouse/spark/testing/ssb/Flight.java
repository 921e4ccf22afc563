package dev.roundhouse.spark.testing.ssb;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The queries of a flight share a join and a sum. Its cache has their columns, and none of their constants. */
public enum Flight {
    DISCOUNTS(
            "lo_extendedprice * lo_discount",
            List.of(),
            "d_year, d_yearmonthnum, d_weeknuminyear, lo_discount, lo_quantity",
            "d_year, lo_discount, lo_quantity",
            "d_yearmonthnum, lo_discount, lo_quantity",
            "d_year, d_weeknuminyear, lo_discount, lo_quantity"),
    BRANDS(
            "lo_revenue",
            List.of(Flight.PART, Flight.SUPPLIER),
            "p_brand1, s_region",
            "d_year, p_category, p_brand1, s_region"),
    PLACES(
            "lo_revenue",
            List.of(Flight.CUSTOMER, Flight.SUPPLIER),
            "c_city, s_city",
            "d_year, c_region, c_nation, s_region, s_nation",
            "d_year, c_nation, c_city, s_nation, s_city",
            "d_year, d_yearmonth, c_nation, c_city, s_nation, s_city"),
    PROFITS(
            "lo_revenue - lo_supplycost",
            List.of(Flight.CUSTOMER, Flight.SUPPLIER, Flight.PART),
            "s_nation, p_category, c_region",
            "d_year, c_region, c_nation, s_region, p_mfgr",
            "d_year, c_region, s_region, s_nation, p_mfgr, p_category",
            "d_year, c_region, s_nation, s_city, p_category, p_brand1");

    private static final String CUSTOMER = "customer ON lo_custkey = c_custkey";
    private static final String SUPPLIER = "supplier ON lo_suppkey = s_suppkey";
    private static final String PART = "part ON lo_partkey = p_partkey";

    private final String measure;
    private final String joins;
    private final String zOrder;
    private final String columns;
    private final String groupings;

    Flight(String measure, List<String> dimensions, String zOrder, String... groupings) {
        this.measure = measure;
        this.joins = dimensions.stream().map(dimension -> " JOIN " + dimension).collect(joining());
        this.zOrder = zOrder;
        this.columns = Stream.of(groupings)
                .flatMap(grouping -> Stream.of(grouping.split(", ")))
                .distinct()
                .collect(joining(", "));
        this.groupings = Stream.of(groupings).collect(joining("), (", "GROUPING SETS ((", "))"));
    }

    public String cacheName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The statement that defines and builds its cache. */
    public String cache() {
        return "CACHE TABLE %s USING parquet ZORDER BY (%s) AS %s"
                .formatted(cacheName(), zOrder, select("lineorder", columns, groupings));
    }

    /** Its sum by other columns, over a table with lineorder's columns. */
    public String sumBy(String facts, String keys) {
        return select(facts, keys, keys);
    }

    private String select(String facts, String keys, String groupBy) {
        return "SELECT %s, sum(%s) AS total FROM %s JOIN date ON lo_orderdate = d_datekey%s GROUP BY %s"
                .formatted(keys, measure, facts, joins, groupBy);
    }
}
