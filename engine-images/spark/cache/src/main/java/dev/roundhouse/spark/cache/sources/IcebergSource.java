package dev.roundhouse.spark.cache.sources;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.model.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CachingCatalog;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.spark.source.HasIcebergCatalog;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.catalyst.analysis.AsOfVersion;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;

/** The states of Iceberg tables. It must not be loaded before one has been seen. */
final class IcebergSource {
    private IcebergSource() {}

    static boolean isCurrent(DataSourceV2Relation relation) {
        SparkTable table = (SparkTable) relation.table();
        return relation.catalog().isDefined()
                && relation.identifier().isDefined()
                && relation.timeTravelSpec().isEmpty()
                && relation.options().isEmpty()
                && table.branch() == null
                && table.table() instanceof BaseTable
                && isOwnName(relation.identifier().get(), table.table().name());
    }

    /** A name such as orders.tag_audited travels in time, and only its last part tells. */
    private static boolean isOwnName(Identifier identifier, String name) {
        String end = String.join(".", identifier.namespace()) + "." + identifier.name();
        return name.regionMatches(true, name.length() - end.length(), end, 0, end.length());
    }

    static SourceState state(Table name, DataSourceV2Relation relation) {
        return state(name, (SparkTable) relation.table());
    }

    private static SourceState state(Table name, SparkTable table) {
        // A SparkTable holds on to a snapshot and a schema, but shows the schema's ids only through equals().
        Schema schema = table.table().schema();
        if (!table.equals(new SparkTable(table.table()))
                || !schema.equals(table.table().schema())) {
            throw new CacheException(CacheException.Kind.CONFLICT, name.sql() + " changed after it was loaded");
        }
        String mapping = table.table().properties().getOrDefault(TableProperties.DEFAULT_NAME_MAPPING, "");
        String uuid = String.valueOf(table.id());
        String snapshot = table.snapshotId() == null ? "" : table.snapshotId().toString();
        String columns = Details.digest(List.of(schema.asStruct(), mapping));
        return new SourceState(
                name,
                String.join("/", uuid, snapshot, columns),
                Map.of(Details.UUID, uuid, Details.SNAPSHOT, snapshot, Details.SCHEMA, columns));
    }

    static Optional<String> staleness(SparkSession session, SourceState built, List<LogicalPlan> relations)
            throws NoSuchTableException {
        if (relations.isEmpty()) {
            return stalenessByName(session, built);
        }
        for (LogicalPlan relation : relations) {
            Optional<String> reason = difference(built, state(built.table(), (DataSourceV2Relation) relation));
            if (reason.isPresent()) {
                return reason;
            }
        }
        // Spark loads each table again just before it normalizes a plan, so only a cache can make that one old.
        DataSourceV2Relation relation = (DataSourceV2Relation) relations.get(0);
        return keepsTables(relation.catalog().get())
                        || !session.sharedState().cacheManager().isEmpty()
                ? stalenessNow(built, (SparkTable) relation.table())
                : Optional.empty();
    }

    private static Optional<String> stalenessByName(SparkSession session, SourceState built)
            throws NoSuchTableException {
        List<String> parts = Tables.parts(built.table());
        TableCatalog catalog =
                (TableCatalog) session.sessionState().catalogManager().catalog(parts.get(0));
        String[] namespace = parts.subList(1, parts.size() - 1).toArray(String[]::new);
        if (!(catalog.loadTable(Identifier.of(namespace, parts.get(parts.size() - 1))) instanceof SparkTable table)) {
            return Optional.of("was dropped and created again");
        }
        return keepsTables(catalog) ? stalenessNow(built, table) : difference(built, state(built.table(), table));
    }

    private static Optional<String> stalenessNow(SourceState built, SparkTable table) {
        table.table().refresh();
        return difference(built, state(built.table(), new SparkTable(table.table())));
    }

    private static boolean keepsTables(CatalogPlugin catalog) {
        return !(catalog instanceof HasIcebergCatalog iceberg) || iceberg.icebergCatalog() instanceof CachingCatalog;
    }

    private static Optional<String> difference(SourceState built, SourceState found) {
        if (Details.differ(built, found, Details.UUID)) {
            return Optional.of("was dropped and created again");
        }
        if (Details.differ(built, found, Details.SCHEMA)) {
            return Optional.of("has other columns than when the cache was built");
        }
        return Details.differ(built, found, Details.SNAPSHOT)
                ? Optional.of("has changed since the cache was built")
                : Optional.empty();
    }

    /** Spark does not load a relation again if it names a version. */
    static DataSourceV2Relation pinned(DataSourceV2Relation relation) {
        return pinned(relation, (SparkTable) relation.table(), relation.options());
    }

    static DataSourceV2Relation pinned(
            DataSourceV2Relation relation, SparkTable table, CaseInsensitiveStringMap options) {
        return new DataSourceV2Relation(
                table,
                relation.output(),
                relation.catalog(),
                relation.identifier(),
                options,
                Option.apply(new AsOfVersion(String.valueOf(table.snapshotId()))));
    }
}
