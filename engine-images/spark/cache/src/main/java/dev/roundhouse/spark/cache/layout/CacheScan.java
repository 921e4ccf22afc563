package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Shape;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.catalyst.catalog.CatalogStatistics;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Seq;
import scala.math.BigInt;

/** Reads one grouping of a cache's version. */
public final class CacheScan {
    private static final long ONE_TASK_ROWS = 2_000_000;
    private static final long ONE_TASK_BYTES = 64L << 20;
    // One task opens its files in turn, and an object store takes tens of milliseconds for each.
    private static final Set<String> NEAR_SCHEMES = Set.of("file", "hdfs", "viewfs");
    private static final int ONE_TASK_NEAR_FILES = 128;
    private static final int ONE_TASK_FAR_FILES = 4;

    private final SparkSession session;
    private final Shape shape;
    private final StructType schema;
    private final CacheIndex index;
    private final Seq<AttributeReference> output;

    private CacheScan(SparkSession session, Shape shape, CacheIndex index) {
        this.session = session;
        this.shape = shape;
        this.schema = index.skipping().schema();
        this.index = index;
        this.output = DataTypeUtils.toAttributes(schema);
    }

    public static CacheScan of(SparkSession session, Cache cache, Shape shape, Path dataFolder, int grouping) {
        Version version = Objects.requireNonNull(cache.version(), "The cache has not been built");
        return new CacheScan(
                session,
                shape,
                new CacheIndex(cache, dataFolder, new Skipping(FileTable.of(version, grouping), shape.schema())));
    }

    public static Optional<Cache> cacheOf(FileIndex index) {
        return index instanceof CacheIndex found ? Optional.of(found.cache()) : Optional.empty();
    }

    public Seq<AttributeReference> output() {
        return output;
    }

    /** Always with the same attributes, which are those that filters must use. */
    public LogicalRelation relation() {
        return relation(matching(List.of()));
    }

    /** For estimates. The scan chooses its files itself, by the filters as the optimizer leaves them. */
    public List<DataFile> matching(List<Expression> filters) {
        return index.skipping().matching(filters);
    }

    /** The filtered scan. If it is small and {@code alone}, joined to nothing, it is one task and needs no exchange above it. */
    public LogicalPlan plan(List<Expression> filters, boolean alone) {
        List<DataFile> files = matching(filters);
        LogicalPlan relation = relation(files);
        LogicalPlan filtered = filters.stream()
                .reduce(And::new)
                .<LogicalPlan>map(all -> new Filter(all, relation))
                .orElse(relation);
        return alone && suitsOneTask(files) ? new Repartition(1, false, filtered) : filtered;
    }

    private boolean isSmall(List<DataFile> files) {
        return rows(files) <= new Settings(session.sessionState().conf()).smallScanRows();
    }

    private boolean suitsOneTask(List<DataFile> files) {
        boolean near = NEAR_SCHEMES.contains(
                Objects.requireNonNullElse(index.dataFolder().toUri().getScheme(), "file"));
        return isSmall(files)
                && rows(files) <= ONE_TASK_ROWS
                && bytes(files) <= ONE_TASK_BYTES
                && files.size() <= (near ? ONE_TASK_NEAR_FILES : ONE_TASK_FAR_FILES);
    }

    private LogicalRelation relation(List<DataFile> expected) {
        Layout layout = index.cache().definition().layout();
        Option<BucketSpec> buckets = layout.clusteredBy().isEmpty()
                ? Option.empty()
                : Option.apply(new BucketSpec(
                        layout.buckets(),
                        Scala.seq(layout.clusteredBy().stream()
                                .map(shape::storedColumn)
                                .toList()),
                        Scala.seq(List.of())));
        HadoopFsRelation files = new HadoopFsRelation(
                index,
                new StructType(),
                schema,
                buckets,
                format(layout, expected),
                Formats.readOptions(layout.format()),
                session);
        return new LogicalRelation(files, output, Option.apply(description(expected)), false, Option.empty());
    }

    /** Over many rows fixed costs don't matter, and Comet or pushdown may do better. They take only Spark's own format. */
    private FileFormat format(Layout layout, List<DataFile> expected) {
        if (layout.format() != Layout.Format.PARQUET) {
            return new PlainTypesFormat(layout.format());
        }
        return isSmall(expected) ? new QuickParquetFormat() : new ParquetFileFormat();
    }

    /** Spark takes a scan's name and statistics only from a table. The size is that in memory, which broadcasts depend on. */
    private CatalogTable description(List<DataFile> expected) {
        long rows = rows(expected);
        long size = Math.max(bytes(expected), rows * schema.defaultSize());
        List<String> name = index.cache().definition().name().parts();
        Seq<String> none = Scala.seq(List.of());
        return new CatalogTable(
                new TableIdentifier(
                        name.get(name.size() - 1), Option.apply(String.join(".", name.subList(0, name.size() - 1)))),
                CatalogTableType.EXTERNAL(),
                CatalogStorageFormat.empty(),
                schema,
                Option.empty(),
                none,
                Option.empty(),
                "",
                0,
                -1,
                "",
                Map$.MODULE$.empty(),
                Option.apply(new CatalogStatistics(
                        BigInt.apply(size), Option.apply(BigInt.apply(rows)), Map$.MODULE$.empty())),
                Option.empty(),
                Option.empty(),
                Option.empty(),
                none,
                false,
                true,
                Map$.MODULE$.empty(),
                Option.empty());
    }

    private static long rows(List<DataFile> files) {
        return files.stream().mapToLong(DataFile::rows).sum();
    }

    private static long bytes(List<DataFile> files) {
        return files.stream().mapToLong(DataFile::bytes).sum();
    }
}
