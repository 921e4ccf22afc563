package dev.roundhouse.spark.offload.tables;

import static dev.roundhouse.spark.offload.tables.Scans.refusal;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/**
 * A Hive table as the metastore has it, and so as Trino sees it. Spark keeps a schema and a path of its own in the
 * table's properties, which other engines neither read nor update.
 */
final class MetastoreTable {
    // By name, since Hive may be absent.
    private static final String HIVE_CATALOG = "org.apache.spark.sql.hive.HiveExternalCatalog";
    private static final String PARQUET = "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe";

    /** Each changes what Trino reads, and means nothing to Spark. */
    private static final Pattern TRINOS_PROPERTIES =
            Pattern.compile("(?i)skip\\..*|.*projection\\.enabled|table_type|transactional=true");

    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]*");

    /** The values that both engines parse alike. To Trino, \N is null. */
    private static final Map<DataType, Pattern> PARTITION_VALUES = Map.of(
            DataTypes.StringType, Pattern.compile("(?s)(?!\\\\N\\z).+"),
            DataTypes.DateType, Pattern.compile("(1[6-9]|[2-9][0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}"),
            DataTypes.BooleanType, Pattern.compile("true|false"),
            DataTypes.ByteType, INTEGER,
            DataTypes.ShortType, INTEGER,
            DataTypes.IntegerType, INTEGER,
            DataTypes.LongType, INTEGER);

    private final String name;
    private final CatalogTable table;
    private final Supplier<List<String>> partitionNames;

    private MetastoreTable(String name, CatalogTable table, ExternalCatalog catalog) {
        this.name = name;
        this.table = table;
        partitionNames = Suppliers.memoize(() -> asJava(
                catalog.listPartitionNames(table.database(), table.identifier().table(), Option.empty())));
    }

    static MetastoreTable load(SparkSession session, CatalogTable inSpark) {
        String name = inSpark.qualifiedName();
        ExternalCatalog catalog = session.sharedState().externalCatalog().unwrapped();
        if (!catalog.getClass().getName().equals(HIVE_CATALOG)) {
            throw refusal(name, "is not in a catalog that both engines see");
        }
        CatalogTable table;
        try {
            table = (CatalogTable) MethodUtils.invokeMethod(
                    catalog,
                    "getRawTable",
                    inSpark.database(),
                    inSpark.identifier().table());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The metastore did not describe " + name, e);
        }
        if (!table.storage().serde().contains(PARQUET)
                || table.storage().locationUri().isEmpty()) {
            throw refusal(name, "is stored in a form that only Spark reads");
        }
        // Each engine skips files by the bucket that its own hash gives.
        if (table.bucketSpec().isDefined() || inSpark.bucketSpec().isDefined()) {
            throw refusal(name, "has buckets");
        }
        asJava(table.properties()).forEach((key, value) -> {
            if (Stream.of(key, key + "=" + value).anyMatch(TRINOS_PROPERTIES.asMatchPredicate())) {
                throw refusal(name, "has a property that only Trino obeys");
            }
        });
        return new MetastoreTable(name, table, catalog);
    }

    Path folder() {
        return new Path(table.location());
    }

    List<String> partitionColumns() {
        return asJava(table.partitionColumnNames());
    }

    boolean isPartitionedBy(Attribute column) {
        return partitionColumns().contains(Scans.folded(column.name()));
    }

    void checkColumn(Attribute column) {
        String folded = Scans.folded(column.name());
        if (Stream.of(CharVarcharUtils.getRawSchema(table.schema()).fields())
                .noneMatch(
                        field -> field.name().equals(folded) && field.dataType().equals(column.dataType()))) {
            throw refusal(name, "has other columns in Spark than in the metastore");
        }
        if (isPartitionedBy(column)) {
            Pattern alike = PARTITION_VALUES.get(column.dataType());
            if (alike == null || !partitionValues(folded).allMatch(alike.asMatchPredicate())) {
                throw refusal(name, "has partition values that the engines read differently");
            }
        }
    }

    /** Other than null. */
    private Stream<String> partitionValues(String column) {
        int position = partitionColumns().indexOf(column);
        return partitionNames.get().stream()
                .map(path -> Splitter.on('/').splitToList(path).get(position))
                .map(part -> ExternalCatalogUtils.unescapePathName(part.substring(part.indexOf('=') + 1)))
                .filter(value -> !value.equals(ExternalCatalogUtils.DEFAULT_PARTITION_NAME()));
    }
}
