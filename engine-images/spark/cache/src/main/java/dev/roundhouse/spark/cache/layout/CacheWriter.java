package dev.roundhouse.spark.cache.layout;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterators;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.plan.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RebalancePartitions;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import scala.Option;

/**
 * Writes a version's files. The query runs once, into a shuffle by slice. Counting, sampling and writing then each read
 * that shuffle. Only if Spark had to spread a large slice over several tasks are the rows shuffled again, by range.
 */
public final class CacheWriter {
    private static final String POSITION = "position in the cache";
    private static final String TASK = "task that writes it";
    private static final StructType PLACE =
            new StructType().add(POSITION, DataTypes.LongType, false).add(TASK, DataTypes.IntegerType, false);

    private final SparkSession session;
    private final Definition definition;
    private final StructType schema;
    private final Slicing slicing;
    private final Path dataFolder;
    private final String versionId;

    private CacheWriter(SparkSession session, Definition definition, Shape shape, Path dataFolder, String versionId) {
        this.session = session;
        this.definition = definition;
        this.schema = shape.schema();
        this.slicing = Slicing.of(shape, definition.layout());
        this.dataFolder = dataFolder;
        this.versionId = versionId;
    }

    /**
     * Gives files under {@code dataFolder/versionId}. A failure may leave others there.
     *
     * @param rows the shape's stored columns, then the grouping
     */
    public static List<DataFile> write(
            SparkSession session,
            Definition definition,
            Shape shape,
            LogicalPlan rows,
            Path dataFolder,
            String versionId) {
        Layouts.check(shape, definition);
        try {
            return new CacheWriter(session, definition, shape, dataFolder, versionId).write(rows);
        } catch (Exception e) {
            // Spark wraps what a task throws.
            for (Throwable cause : Throwables.getCausalChain(e)) {
                Throwables.throwIfInstanceOf(cause, CacheException.class);
            }
            throw e;
        }
    }

    private List<DataFile> write(LogicalPlan rows) {
        LogicalPlan analysed = Dataset.ofRows(session, rows).queryExecution().analyzed();
        List<Expression> slice = slicing.slice().stream()
                .map(part -> unbind(part, Scala.list(analysed.output())))
                .toList();
        QueryExecution query = Dataset.ofRows(
                        session, new RebalancePartitions(Scala.seq(slice), analysed, Option.empty(), Option.empty()))
                .queryExecution();
        return SQLExecution.withNewExecutionId(
                query, Option.empty(), () -> write(query.toRdd().toJavaRDD()));
    }

    private List<DataFile> write(JavaRDD<InternalRow> rows) {
        Census census = Census.of(rows, slicing);
        if (census.rows() == 0) {
            return List.of();
        }
        FileSizes sizes = FileSizes.of(definition);
        FilePlan plan = new FilePlan(
                slicing, sizes, census, census.sample(rows, slicing, Math.min(sizes.wantedRows(), Formats.PAGE_ROWS)));
        JavaRDD<InternalRow> arranged = arrange(rows, plan, census);
        List<DataFile> files = Tasks.run(arranged, writer(plan)::write).stream()
                .flatMap(List::stream)
                .toList();
        arranged.rdd().cleanShuffleDependencies(false);
        if (files.stream().mapToLong(DataFile::rows).sum() != census.rows()) {
            throw FilePlan.rowsChanged();
        }
        return files;
    }

    private JavaRDD<InternalRow> arrange(JavaRDD<InternalRow> rows, FilePlan plan, Census census) {
        int[] tasks = plan.tasks(census.rows()
                / Math.max(rows.getNumPartitions(), 2 * session.sparkContext().defaultParallelism()));
        Dataset<Row> placed = session.internalCreateDataFrame(
                rows.mapPartitions(partition -> place(partition, plan, tasks)).rdd(),
                schema.asNullable()
                        .add(Shape.GROUPING, DataTypes.IntegerType)
                        .add(PLACE.apply(0))
                        .add(PLACE.apply(1)),
                false);
        if (census.scattered() && !slicing.order().isEmpty()) {
            placed = placed.repartitionById(tasks[tasks.length - 1] + 1, placed.col(TASK));
        }
        if (census.rowsBySlice().size() > 1 || !slicing.order().isEmpty()) {
            List<Column> order = new ArrayList<>(List.of(placed.col(POSITION)));
            if (!slicing.zOrder()) {
                for (BoundReference key : slicing.order()) {
                    order.add(placed.col(schema.apply(key.ordinal()).name()));
                }
            }
            placed = placed.sortWithinPartitions(Scala.seq(order));
        }
        return placed.queryExecution().toRdd().toJavaRDD();
    }

    private static Iterator<InternalRow> place(Iterator<InternalRow> rows, FilePlan plan, int[] tasks) {
        ToLongFunction<InternalRow> positions = plan.positions();
        InternalRow place = new SpecificInternalRow(PLACE);
        JoinedRow joined = new JoinedRow();
        return Iterators.transform(rows, row -> {
            long position = positions.applyAsLong(row);
            place.setLong(0, position);
            place.setInt(1, tasks[plan.range(position)]);
            return joined.apply(row, place);
        });
    }

    private FileWriter writer(FilePlan plan) {
        try {
            Job job = Job.getInstance(session.sessionState().newHadoopConf());
            OutputWriterFactory factory = Formats.prepareWrite(session, job, definition.layout(), schema);
            return new FileWriter(
                    schema,
                    definition.layout().format(),
                    slicing,
                    plan,
                    factory,
                    new SerializableConfiguration(job.getConfiguration()),
                    dataFolder,
                    versionId);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Expression unbind(Expression expression, List<Attribute> columns) {
        return expression instanceof BoundReference column
                ? columns.get(column.ordinal())
                : expression.mapChildren(child -> unbind(child, columns));
    }
}
