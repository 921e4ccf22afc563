package dev.roundhouse.spark.cache.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.layout.CacheScan;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.plan.Plans;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** A small star with NULLs and an orphan, shared by all tests. Each shop has caches of its own. */
final class Shop {
    private static final String SCHEMA = fill();

    private final SparkSession session = TestingSpark.session();

    Shop() {
        sql("USE " + SCHEMA);
        set("spark.sql.codegen.wholeStage", "false");
        set("spark.sql.adaptive.enabled", "false");
    }

    private static String fill() {
        SparkSession session = TestingSpark.session();
        session.sql("""
                CREATE TABLE sales USING parquet AS SELECT /*+ COALESCE(1) */
                  CAST(id AS INT) AS id, CAST(id % 5 AS INT) AS item_id, CAST(id % 4 AS INT) AS store_id,
                  CAST(nullif(id % 7, 0) AS INT) AS quantity, CAST(id * 1.37 AS DECIMAL(9, 2)) AS price,
                  CAST(id / 3 AS DECIMAL(20, 5)) AS cost, id / 7 AS weight, IF(id % 2 = 0, -0.0d, 0.0d) AS zero,
                  9007199254740993 * (id % 3) AS huge, date_add(DATE '2024-12-20', CAST(id AS INT)) AS day,
                  timestamp_seconds(id * 4000) AS at
                FROM range(60)""");
        session.sql("""
                CREATE TABLE items USING parquet AS SELECT /*+ COALESCE(1) */ * FROM VALUES
                  (0, 'tea', 'food', 3), (1, 'rye', 'food', 5), (2, 'pen', 'office', NULL), (3, 'ink', 'office', 2),
                  (4, 'box', NULL, 9) AS t(id, name, kind, size)""");
        session.sql("""
                CREATE TABLE stores USING parquet AS SELECT /*+ COALESCE(1) */ * FROM VALUES
                  (0, 'Oslo'), (1, 'Lima'), (2, 'Lima') AS t(id, city)""");
        return session.catalog().currentDatabase();
    }

    SparkSession session() {
        return session;
    }

    List<Row> sql(String statement) {
        return session.sql(statement).collectAsList();
    }

    void set(String name, String value) {
        session.conf().set(name, value);
    }

    void cache(String name, String query) {
        sql("CACHE TABLE " + name + " USING parquet AS " + query);
    }

    /** For a view or table of a test's own. */
    static String name() {
        return "t" + UUID.randomUUID().toString().replace("-", "");
    }

    void serves(String cache, String... queries) {
        for (String query : queries) {
            Dataset<Row> on = session.sql(query);
            assertThat(cachesOf(on)).as(() -> verdicts(query)).contains(cache);
            List<Row> rows = on.collectAsList();
            set(Settings.QUERY_REWRITE, "false");
            Dataset<Row> off = session.sql(query);
            assertThat(cachesOf(off)).isEmpty();
            assertThat(rows).as(query).containsExactlyInAnyOrderElementsOf(off.collectAsList());
            assertThat(on.queryExecution().executedPlan().schema().catalogString())
                    .isEqualTo(off.schema().catalogString());
            set(Settings.QUERY_REWRITE, "true");
        }
    }

    void passesOver(String query, String reason) {
        assertThat(cachesOf(session.sql(query))).as(query).isEmpty();
        assertThat(verdicts(query)).contains("Passed over", reason);
    }

    String verdicts(String query) {
        String plan = sql("EXPLAIN " + query).getFirst().getString(0);
        return query + "\n" + plan.substring(Math.max(0, plan.indexOf("== Relational Cache ==")));
    }

    static List<String> cachesOf(Dataset<?> query) {
        return Plans.relations(query.queryExecution().optimizedPlan()).stream()
                .flatMap(leaf ->
                        leaf instanceof LogicalRelation scan && scan.relation() instanceof HadoopFsRelation files
                                ? CacheScan.cacheOf(files.location()).stream()
                                : Stream.empty())
                .map(cache -> cache.definition().name().parts().getLast())
                .toList();
    }
}
