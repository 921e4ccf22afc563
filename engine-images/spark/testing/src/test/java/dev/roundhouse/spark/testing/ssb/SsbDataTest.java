package dev.roundhouse.spark.testing.ssb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SsbDataTest {
    private static final SsbData DATA = new SsbData(0.02);
    private static SparkSession spark;

    @BeforeAll
    static void generate(@TempDir Path warehouse) {
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.log.level", "WARN")
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .config("spark.sql.shuffle.partitions", "2")
                .getOrCreate();
        DATA.statements("parquet").forEach(spark::sql);
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void tablesHaveTheSpecifiedSizes() {
        assertThat(DATA.tables().keySet())
                .map(table -> spark.table(table).columns().length)
                .containsExactly(17, 8, 7, 9, 17);
        assertThat(numbers("count(*), count(DISTINCT d_datekey) FROM date")).containsOnly(2557L);
        assertThat(numbers("count(*), count(DISTINCT c_custkey) FROM customer")).containsOnly(600L);
        assertThat(numbers("count(*), count(DISTINCT s_suppkey) FROM supplier")).containsOnly(40L);
        assertThat(numbers("count(*), count(DISTINCT p_partkey) FROM part")).containsOnly(4000L);
        assertThat(spark.table("lineorder").count()).isCloseTo(120_000, withinPercentage(1));
    }

    @Test
    void partsGrowWithTheLogarithmOfTheScale() {
        assertThat(List.of(0.5, 1.0, 3.0, 4.0, 10.0, 1000.0))
                .map(scale -> new SsbData(scale).parts())
                .containsExactly(100_000L, 200_000L, 400_000L, 600_000L, 800_000L, 2_000_000L);
        assertThatThrownBy(() -> new SsbData(0)).hasMessageContaining("A scale is from 0.001");
    }

    @Test
    void everyLineHasItsDimensions() {
        assertThat(numbers("""
                        count(*) FROM lineorder, customer, supplier, part, date ordered, date committed
                        WHERE lo_custkey = c_custkey AND lo_suppkey = s_suppkey AND lo_partkey = p_partkey
                          AND lo_orderdate = ordered.d_datekey AND lo_commitdate = committed.d_datekey
                          AND c_custkey % 3 > 0 AND lo_commitdate > lo_orderdate""")).containsExactly(spark.table("lineorder").count());
    }

    @Test
    void anOrderHasOneToSevenLinesThatAddUpToItsPrice() {
        assertThat(numbers("""
                        count(*), count_if(size(lines) = array_max(lines) AND size(lines) = n AND price = total),
                          min(n), max(n), max((lo_orderkey - 1) % 32)
                        FROM (SELECT lo_orderkey, lo_ordtotalprice AS total, count(*) AS n,
                            collect_set(lo_linenumber) AS lines, sum(lo_revenue * (100L + lo_tax) DIV 100) AS price
                          FROM lineorder GROUP BY lo_orderkey, lo_custkey, lo_orderdate, lo_orderpriority, total)""")).containsExactly(30_000L, 30_000L, 1L, 7L, 7L);
    }

    @Test
    void measuresCoverTheirDomains() {
        assertThat(numbers("""
                        min(lo_quantity), max(lo_quantity), min(lo_discount), max(lo_discount), min(lo_tax),
                          max(lo_tax), min(lo_orderdate), max(lo_orderdate),
                          count_if(lo_revenue <> lo_extendedprice * (100 - lo_discount) DIV 100),
                          count_if(lo_extendedprice / lo_quantity NOT BETWEEN 90000 AND 209900)
                        FROM lineorder""")).containsExactly(1L, 50L, 0L, 10L, 0L, 8L, 19920101L, 19980802L, 0L, 0L);
    }

    @Test
    void eachLevelOfAHierarchyHasOneParent() {
        Map<String, String> tables = new SsbData(0.3).tables();
        String levels = "count(DISTINCT %1$s), count(DISTINCT %2$s), count(DISTINCT %3$s),"
                + " count(DISTINCT %1$s, %2$s, %3$s) FROM (%4$s)";
        assertThat(numbers(levels.formatted("c_region", "c_nation", "c_city", tables.get("customer"))))
                .containsExactly(5L, 25L, 250L, 250L);
        assertThat(numbers(levels.formatted("p_mfgr", "p_category", "p_brand1", tables.get("part"))))
                .containsExactly(5L, 25L, 1000L, 1000L);
    }

    /** The tolerance is for sampling, and for the specification counting all of 1998 although orders end in August. */
    @Test
    void filtersKeepTheSpecifiedShares() {
        Map<String, String> tables = new SsbData(1).tables();
        assertShares(
                tables.get("part"),
                Map.of(
                        "p_mfgr IN ('MFGR#1', 'MFGR#2')", 2 / 5.0,
                        "p_category = 'MFGR#12'", 1 / 25.0,
                        "p_brand1 BETWEEN 'MFGR#2221' AND 'MFGR#2228'", 1 / 125.0,
                        "p_brand1 = 'MFGR#2221'", 1 / 1000.0));
        assertShares(
                tables.get("customer"),
                Map.of(
                        "c_region = 'ASIA'", 1 / 5.0,
                        "c_nation = 'UNITED STATES' AND c_region = 'AMERICA'", 1 / 25.0,
                        "c_city IN ('UNITED KI1', 'UNITED KI5')", 1 / 125.0));
        assertShares(
                new SsbData(15).tables().get("supplier"),
                Map.of("s_region = 'EUROPE'", 1 / 5.0, "s_city IN ('UNITED KI1', 'UNITED KI5')", 1 / 125.0));
        assertShares(
                "SELECT * FROM lineorder JOIN date ON lo_orderdate = d_datekey",
                Map.of(
                        "d_year = 1993 AND lo_discount BETWEEN 1 AND 3 AND lo_quantity < 25", 3 / 11.0 / 2 / 7,
                        "d_yearmonthnum = 199401", 1 / 84.0,
                        "d_yearmonth = 'Dec1997'", 1 / 84.0,
                        "d_weeknuminyear = 6 AND d_year = 1994", 1 / 364.0));
    }

    @Test
    void theRowsDoNotDependOnTheSession() {
        SparkSession other = spark.newSession();
        other.conf().set("spark.sql.session.timeZone", "Pacific/Auckland");
        other.conf().set("spark.sql.ansi.enabled", "false");
        DATA.tables()
                .forEach((table, query) -> assertThat(other.sql("SELECT bit_xor(xxhash64(*)) FROM (" + query + ")")
                                .head())
                        .isEqualTo(spark.sql("SELECT bit_xor(xxhash64(*)) FROM " + table)
                                .head()));
    }

    @Test
    void theQueriesRunAsWrittenInAnsiMode() throws IOException {
        assertThat(spark.conf().get("spark.sql.ansi.enabled")).isEqualTo("true");
        assertThat(SsbQuery.all())
                .hasSize(13)
                .filteredOn(query -> !spark.sql(query.sql()).collectAsList().isEmpty())
                .map(SsbQuery::name)
                .contains("1.1", "2.1", "3.1", "4.1");
    }

    private static void assertShares(String rows, Map<String, Double> shares) {
        List<String> filters = List.copyOf(shares.keySet());
        Row found = spark.sql(rows)
                .selectExpr(filters.stream()
                        .map(filter -> "avg(double(" + filter + "))")
                        .toArray(String[]::new))
                .head();
        for (int i = 0; i < filters.size(); i++) {
            assertThat(found.getDouble(i))
                    .as(filters.get(i))
                    .isCloseTo(shares.get(filters.get(i)), withinPercentage(20));
        }
    }

    private static List<Long> numbers(String select) {
        Row row = spark.sql("SELECT " + select).head();
        return IntStream.range(0, row.size())
                .mapToObj(column -> row.<Number>getAs(column).longValue())
                .toList();
    }
}
