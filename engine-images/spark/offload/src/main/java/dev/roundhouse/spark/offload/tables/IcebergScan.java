package dev.roundhouse.spark.offload.tables;

import static dev.roundhouse.spark.offload.tables.Scans.refusal;

import com.google.common.base.Suppliers;
import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.spark.SparkTableUtil;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Has Trino read the very snapshot that Spark would. Its id also proves that the name means the same table to both. This
 * class must not be loaded before an Iceberg table has been seen.
 */
final class IcebergScan {
    /** Trino 476 knows neither the default values nor the deletion vectors of version 3. */
    private static final int MAX_FORMAT_VERSION = 2;

    private static final String METASTORE_OPERATIONS = "org.apache.iceberg.hive.HiveTableOperations";

    private final DataSourceV2Relation relation;
    private final Scope scope;
    private final String name;
    private final SparkTable loaded;
    private final BaseTable table;
    private final TableMetadata metadata;
    private final Supplier<SignedZeros> zeros;

    IcebergScan(DataSourceV2Relation relation, Scope scope) {
        this.relation = relation;
        this.scope = scope;
        name = relation.name();
        loaded = (SparkTable) relation.table();
        if (!(loaded.table() instanceof BaseTable base)) {
            throw refusal(name, "is a metadata table");
        }
        table = base;
        metadata = base.operations().current();
        zeros = Suppliers.memoize(() -> new SignedZeros(name, scope));
    }

    Relation translate() {
        if (relation.catalog().isEmpty() || relation.identifier().isEmpty() || relation.isStreaming()) {
            throw refusal(name, "is of a kind that only Spark reads");
        }
        String catalog = Scans.trinoCatalog(relation.catalog().get().name(), name, scope);
        checkReadable();
        if (loaded.snapshotId() == null) {
            return Scans.of(relation, name, null, Scans::nothing, scope);
        }
        Snapshot snapshot = metadata.snapshot(loaded.snapshotId());
        Schema written = snapshot == null || snapshot.schemaId() == null
                ? null
                : metadata.schemasById().get(snapshot.schemaId());
        if (written == null) {
            throw refusal(name, "has a snapshot without a schema");
        }
        Scans.checkColumnNames(name, TypeUtil.indexNameById(written.asStruct()).values());
        Schema analysed = analysedSchema(written);
        List<String> path = path();
        From.Table from = new From.Table(catalog, path.get(0), path.get(1), OptionalLong.of(loaded.snapshotId()));
        return Scans.of(relation, name, from, column -> value(column, analysed, written), scope);
    }

    private void checkReadable() {
        if (!relation.options().isEmpty()) {
            throw refusal(name, "is read with options");
        }
        if (metadata.formatVersion() > MAX_FORMAT_VERSION) {
            throw refusal(name, "has a format version above 2");
        }
        // The engines match the columns of such files by different rules.
        if (metadata.properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING)) {
            throw refusal(name, "has imported files");
        }
        String branch = SparkTableUtil.determineReadBranch(scope.statement().session(), loaded, relation.options());
        if (!Objects.equals(branch, loaded.branch())) {
            throw refusal(name, "is read at another branch than spark.wap.branch");
        }
    }

    /** A SparkTable holds on to a schema, but shows its ids only through equals(). */
    private Schema analysedSchema(Schema written) {
        if (loaded.equals(loaded.copyWithBranch(loaded.branch()))
                && table.schema().schemaId() == metadata.currentSchemaId()) {
            return metadata.schema();
        }
        if (loaded.branch() == null && (relation.timeTravelSpec().isDefined() || hasSelector())) {
            return written;
        }
        throw refusal(name, "changed after it was loaded");
    }

    /** As in sales.orders.tag_audited. */
    private boolean hasSelector() {
        Identifier identifier = relation.identifier().get();
        String namespace = "." + String.join(".", identifier.namespace());
        return table.name().endsWith(namespace) && !table.name().endsWith(namespace + "." + identifier.name());
    }

    private List<String> path() {
        Identifier identifier = relation.identifier().get();
        List<String> namespace = List.of(identifier.namespace());
        if (namespace.size() != (hasSelector() ? 2 : 1)) {
            throw refusal(name, "is not in a namespace of one level");
        }
        List<String> path = hasSelector() ? namespace : List.of(namespace.get(0), identifier.name());
        List<String> folded = path.stream().map(Scans::folded).toList();
        boolean ignoresCase = table.operations().getClass().getName().equals(METASTORE_OPERATIONS);
        if (!(ignoresCase || folded.equals(path))
                || path.get(0).contains(".")
                || folded.get(0).equals("information_schema")
                || path.get(1).contains("$")
                || path.get(1).contains("@")) {
            throw refusal(name, "has a name that Trino can't address");
        }
        return folded;
    }

    /** Trino names columns as the snapshot does, but prunes files by what those names mean now. */
    private Sql value(Attribute column, Schema analysed, Schema written) {
        NestedField field = Objects.requireNonNull(analysed.asStruct().field(column.name()));
        NestedField then = written.asStruct().field(field.fieldId());
        if (then == null) {
            return Scans.nothing(column);
        }
        NestedField now = metadata.schema().asStruct().field(field.fieldId());
        if (now == null || !now.name().equals(then.name()) || !now.type().equals(then.type())) {
            throw refusal(name, "has a column that changed after the snapshot was written");
        }
        TypeUtil.indexById(StructType.of(field)).values().forEach(part -> checkPart(part, field));
        checkValues(field);
        return isFloating(field)
                ? zeros.get()
                        .read(
                                column,
                                !Collections.disjoint(files().signed(), TypeUtil.getProjectedIds(StructType.of(field))))
                : Scans.column(column);
    }

    private void checkPart(NestedField part, NestedField column) {
        // Where a file has none of a struct's fields, Trino reads a null, and Spark a struct of nulls.
        if (part.type() instanceof StructType struct
                && metadata.schemas().stream()
                        .anyMatch(schema -> schema.findType(part.fieldId()) instanceof StructType other
                                && other.fields().stream().allMatch(field -> struct.field(field.fieldId()) == null))) {
            throw refusal(name, "is asked for a struct whose fields have all been replaced");
        }
        // From a partition's value Spark makes a struct even of a null, and it skips the partition of NaN.
        if ((part.fieldId() != column.fieldId() || isFloating(part))
                && metadata.specs().stream()
                        .anyMatch(spec -> spec.identitySourceIds().contains(part.fieldId()))) {
            throw refusal(name, "is asked for a partition column that is floating-point or in a struct");
        }
    }

    private void checkValues(NestedField field) {
        // Spark shows a UUID as text, but Iceberg filters it in another order.
        if (holds(field, Type.TypeID.UUID)) {
            throw refusal(name, "is asked for a uuid column");
        }
        // Their readers are a second apart on some times before 1970.
        if (holds(field, Type.TypeID.TIMESTAMP) && files().anyOrc()) {
            throw refusal(name, "is asked for timestamps in ORC files");
        }
        // Iceberg skips files by bounds that leave NaN out, and in which -0.0 is less than 0.0.
        if (isFloating(field)
                && !Collections.disjoint(files().misbounded(), TypeUtil.getProjectedIds(StructType.of(field)))) {
            throw refusal(name, "is asked for a column that holds NaN or -0.0");
        }
    }

    private DataFiles files() {
        return DataFiles.of(table, metadata.snapshot(loaded.snapshotId()));
    }

    private static boolean isFloating(NestedField field) {
        return holds(field, Type.TypeID.FLOAT) || holds(field, Type.TypeID.DOUBLE);
    }

    private static boolean holds(NestedField field, Type.TypeID kind) {
        return TypeUtil.find(field.type(), type -> type.typeId() == kind) != null;
    }
}
