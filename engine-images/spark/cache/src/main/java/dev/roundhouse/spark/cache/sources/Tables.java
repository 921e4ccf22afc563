package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.cache.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.MetadataAttribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Tells the relations whose every change can be seen, and names them. */
public final class Tables {
    // By name, since Iceberg may be absent.
    private static final String ICEBERG_TABLE = "org.apache.iceberg.spark.source.SparkTable";

    private Tables() {}

    /** Does no I/O. */
    public static Optional<Table> of(LogicalPlan leaf) {
        return table(leaf)
                .filter(table -> !leaf.isStreaming())
                .filter(table ->
                        list(leaf.output()).stream().noneMatch(column -> MetadataAttribute.isValid(column.metadata())));
    }

    private static Optional<Table> table(LogicalPlan leaf) {
        if (leaf instanceof DataSourceV2Relation relation && isIceberg(relation.table())) {
            return IcebergSource.isCurrent(relation)
                    ? Optional.of(named(
                            relation.catalog().get(), relation.identifier().get()))
                    : Optional.empty();
        }
        if (leaf instanceof LogicalRelation relation) {
            return FileTables.of(relation);
        }
        if (leaf instanceof HiveTableRelation relation && FileTables.isPlainHive(relation.tableMeta())) {
            return Optional.of(named(relation.tableMeta().identifier()));
        }
        return Optional.empty();
    }

    public static Table named(CatalogPlugin catalog, Identifier identifier) {
        List<String> parts = new ArrayList<>(List.of(catalog.name()));
        parts.addAll(List.of(identifier.namespace()));
        parts.add(identifier.name());
        return named(parts);
    }

    public static Table named(TableIdentifier identifier) {
        return named(list(identifier.nameParts()));
    }

    /** Where a catalog has two tables that differ only in case, they share an id and their states tell them apart. */
    private static Table named(List<String> parts) {
        String id = parts.stream().map(QuotingUtils::quoteIfNeeded).collect(joining("."));
        return new Table(id.toLowerCase(Locale.ROOT), id);
    }

    static List<String> parts(Table named) {
        return list(UnresolvedAttribute.parseAttributeName(named.sql()));
    }

    private static boolean isIceberg(org.apache.spark.sql.connector.catalog.Table table) {
        return table.getClass().getName().equals(ICEBERG_TABLE);
    }
}
