package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;

/** A version's files, with no store and no rewriting. Conditions use the stored columns' names. */
record Written(SparkSession session, Shape shape, Cache cache, Path folder) {
    static Written of(SparkSession session, String sql, Layout layout, long rowsPerFile) {
        Shape shape = shape(session, sql);
        return of(session, shape, shape.rows(Literal.TrueLiteral()), layout, rowsPerFile);
    }

    static Written of(SparkSession session, Shape shape, LogicalPlan rows, Layout layout, long rowsPerFile) {
        Definition definition = definition(layout, Map.of("rowsPerFile", Long.toString(rowsPerFile)));
        Path folder = TestingSpark.path("files " + UUID.randomUUID());
        List<DataFile> files = CacheWriter.write(session, definition, shape, rows, hadoopPath(folder), "v1");
        return new Written(
                session,
                shape,
                new Cache(definition, new Version("v1", "", List.of(), files, List.of(), 0, 0)),
                folder);
    }

    static Shape shape(SparkSession session, String sql) {
        return Analysis.of(session, Analysis.capture(session, sql)).shape();
    }

    static Definition definition(Layout layout, Map<String, String> properties) {
        return new Definition(
                "id",
                new Name(List.of("lake", "sales", "totals")),
                new Query("", "", List.of(), Map.of()),
                Definition.Refresh.DEMAND,
                true,
                layout,
                null,
                properties);
    }

    static Layout format(Layout.Format format) {
        return new Layout(format, Map.of(), List.of(), List.of(), 0, List.of());
    }

    static Layout zOrder(String... columns) {
        return new Layout(Layout.Format.PARQUET, Map.of(), List.of(), List.of(), 0, List.of(columns));
    }

    List<DataFile> files() {
        return cache.version().files();
    }

    Path path(DataFile file) {
        return folder.resolve(file.path());
    }

    CacheScan scan(int grouping) {
        return CacheScan.of(session, cache, shape, hadoopPath(folder), grouping);
    }

    Dataset<Row> rows() {
        return Dataset.ofRows(session, scan(0).relation());
    }

    Dataset<Row> alone(String condition) {
        CacheScan scan = scan(0);
        return Dataset.ofRows(session, scan.plan(List.of(resolve(scan, condition)), true));
    }

    List<DataFile> matching(String condition) {
        CacheScan scan = scan(0);
        return scan.matching(List.of(resolve(scan, condition)));
    }

    Expression resolve(CacheScan scan, String condition) {
        return ((Filter) Dataset.ofRows(session, scan.relation())
                        .where(condition)
                        .queryExecution()
                        .analyzed())
                .condition();
    }

    private static org.apache.hadoop.fs.Path hadoopPath(Path folder) {
        return new org.apache.hadoop.fs.Path(folder.toUri());
    }
}
