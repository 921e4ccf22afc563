package dev.roundhouse.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.layout.CacheScan;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.pushdown.fixture.Run;
import dev.roundhouse.spark.pushdown.fixture.TestingSpark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.jdk.javaapi.CollectionConverters;

/** One test's cache location, and its schema in both catalogs. */
final class Lakehouse {
    final String schema = "s" + UUID.randomUUID().toString().replace("-", "");
    final Path location = TestingSpark.path("caches-" + schema);

    Lakehouse() {
        TestingSpark.plain().sql("CREATE SCHEMA " + schema);
    }

    /** It has listed no table yet. */
    SparkSession session() {
        return enter(TestingSpark.plain());
    }

    SparkSession enter(SparkSession session) {
        session.conf().set(Settings.LOCATION, location.toString());
        session.sql("USE " + schema);
        return session;
    }

    String iceberg(String table) {
        return "lake." + schema + "." + table;
    }

    /** Requires that a cache serves the query, with the rows of the sources as they are now. */
    Run hit(SparkSession session, String sql) {
        return answered(session, sql, true);
    }

    /** Requires that no cache serves the query, and that it has those rows. */
    Run miss(SparkSession session, String sql) {
        return answered(session, sql, false);
    }

    List<String> truth(String sql) {
        SparkSession session = session();
        session.conf().unset(Settings.LOCATION);
        Run run = Run.of(session, sql);
        assertThat(run.failure()).isNull();
        return run.outcome();
    }

    static boolean isHit(Dataset<Row> query) {
        return CollectionConverters.asJava(
                        query.queryExecution().optimizedPlan().collectLeaves())
                .stream()
                .anyMatch(leaf -> leaf instanceof LogicalRelation relation
                        && relation.relation() instanceof HadoopFsRelation files
                        && CacheScan.cacheOf(files.location()).isPresent());
    }

    static List<Path> parquetFiles(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Run answered(SparkSession session, String sql, boolean hit) {
        Dataset<Row> query = session.sql(sql);
        Run run = Run.of(query);
        assertThat(run.outcome()).as(sql).isNotEmpty().isEqualTo(truth(sql));
        assertThat(isHit(query))
                .as(() -> session.sql("EXPLAIN " + sql).first().getString(0))
                .isEqualTo(hit);
        return run;
    }
}
