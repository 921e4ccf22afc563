package dev.roundhouse.spark.cache.sql;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.CacheException;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.classic.SparkSession;

/** A session with the Iceberg table sales(region, year, price). */
abstract class Statements {
    static final String TOTALS = "SELECT region, year, sum(price) AS total FROM sales GROUP BY region, year";

    final SparkSession spark = TestingSpark.lakeSession();
    final String schema = "lake." + spark.catalog().currentDatabase();

    Statements() {
        run("CREATE TABLE sales (region STRING, year INT, price BIGINT) USING iceberg PARTITIONED BY (year)");
    }

    void fill() {
        run("INSERT INTO sales VALUES ('n', 2023, 1), ('n', 2023, 2), ('s', 2024, 4)");
    }

    List<Row> run(String sql) {
        return spark.sql(sql).collectAsList();
    }

    List<String> lines(String sql) {
        return run(sql).stream().map(row -> row.mkString(" ")).toList();
    }

    List<String> column(String sql, String name) {
        return run(sql).stream()
                .map(row -> String.valueOf(row.<Object>getAs(name)))
                .toList();
    }

    Map<String, String> describe(String cache) {
        return run("DESCRIBE CACHE " + cache).stream()
                .collect(toMap(row -> row.getString(0), row -> row.getString(1), (a, b) -> a + "\n" + b));
    }

    CacheCommand bind(String sql) throws ParseException {
        return ((CacheCommand) spark.sessionState().sqlParser().parsePlan(sql)).bind(spark);
    }

    void refused(String sql, CacheException.Kind kind, String message) {
        assertThatThrownBy(() -> run(sql))
                .hasMessageContaining(message)
                .isInstanceOf(CacheException.class)
                .extracting(error -> ((CacheException) error).kind())
                .isEqualTo(kind);
    }
}
