package dev.roundhouse.spark.offload.tables;

import static dev.roundhouse.spark.offload.tables.Scans.refusal;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import java.time.LocalDate;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Hive tables in Parquet, whose columns both engines find by name. In ORC, Trino goes by position and Spark by name, and
 * each has parsers of its own for text.
 */
final class HiveScan {
    private static final Set<String> HARMLESS_OPTIONS = Set.of(
            "path",
            "serialization.format",
            "mergeschema",
            "partitionoverwritemode",
            "compression",
            "parquet.compression");

    /** Not timestamps, whose zone and rounding are settings of Trino's, nor nested types, whose layouts vary. */
    private static final Set<DataType> PLAIN_TYPES = Set.of(
            DataTypes.BooleanType,
            DataTypes.ByteType,
            DataTypes.ShortType,
            DataTypes.IntegerType,
            DataTypes.LongType,
            DataTypes.FloatType,
            DataTypes.DoubleType,
            DataTypes.StringType,
            DataTypes.BinaryType,
            DataTypes.DateType);

    /** Spark moves earlier days in files that were written in the Julian calendar, and Trino doesn't. */
    private static final Sql FIRST_GREGORIAN_DAY = new Sql.Literal(Type.DATE, LocalDate.of(1582, 10, 15));

    private final Scope scope;
    private final String name;
    private final MetastoreTable stored;

    private HiveScan(Scope scope, String name, MetastoreTable stored) {
        this.scope = scope;
        this.name = name;
        this.stored = stored;
    }

    static Relation translate(LogicalRelation relation, Scope scope) {
        if (relation.catalogTable().isEmpty() || relation.isStreaming()) {
            throw refusal("that is read by its path", "is not in a catalog that both engines see");
        }
        CatalogTable table = relation.catalogTable().get();
        String name = table.qualifiedName();
        String catalog = Scans.trinoCatalog(table.identifier().catalog().getOrElse(() -> ""), name, scope);
        if (!(relation.relation() instanceof HadoopFsRelation files)
                || files.fileFormat().getClass() != ParquetFileFormat.class) {
            throw refusal(name, "is not in Parquet");
        }
        MetastoreTable stored = MetastoreTable.load(scope.statement().session(), table);
        HiveScan scan = new HiveScan(scope, name, stored);
        scan.checkOptions(files);
        scan.checkFiles(files);
        From.Table from =
                new From.Table(catalog, table.database(), table.identifier().table(), OptionalLong.empty());
        return Scans.of(relation, name, from, scan::value, scope);
    }

    private void checkOptions(HadoopFsRelation files) {
        if (!asJava(files.options()).keySet().stream().map(Scans::folded).allMatch(HARMLESS_OPTIONS::contains)) {
            throw refusal(name, "is read with options");
        }
        if (scope.settings().caseSensitiveAnalysis() || scope.settings().parquetFieldIdReadEnabled()) {
            throw refusal(name, "is read with settings that change how columns are found");
        }
    }

    /** Trino reads the files right in the folders that the metastore names. */
    private void checkFiles(HadoopFsRelation files) {
        FileIndex index = files.location();
        Path folder = stored.folder();
        boolean alike = asJava(index.rootPaths()).equals(List.of(folder))
                && Stream.of(files.partitionSchema().fieldNames())
                        .map(Scans::folded)
                        .toList()
                        .equals(stored.partitionColumns())
                && (stored.partitionColumns().isEmpty()
                        ? index.partitionSchema().isEmpty()
                        : index instanceof CatalogFileIndex);
        if (!alike) {
            throw refusal(name, "has other files in Spark than in the metastore");
        }
    }

    private Sql value(Attribute column) {
        DataType type = column.dataType();
        if (!(PLAIN_TYPES.contains(type) || type instanceof DecimalType)
                || CharVarcharUtils.getRawTypeString(column.metadata()).isDefined()) {
            throw refusal(name, "is asked for a Hive column whose type the engines read differently");
        }
        if (column.metadata().contains(ResolveDefaultColumns.EXISTS_DEFAULT_COLUMN_METADATA_KEY())) {
            throw refusal(name, "is asked for a column with a default");
        }
        stored.checkColumn(column);
        Sql value = Scans.column(column);
        if (value.isFloating()) {
            return new SignedZeros(name, scope).read(column, true);
        }
        return type.equals(DataTypes.DateType) && !stored.isPartitionedBy(column)
                ? Build.when(value.lt(FIRST_GREGORIAN_DAY), scope.giveUp(Type.DATE, "a date before 1582-10-15"), value)
                : value;
    }
}
