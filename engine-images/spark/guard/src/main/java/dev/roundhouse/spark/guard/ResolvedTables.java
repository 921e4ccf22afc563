package dev.roundhouse.spark.guard;

import dev.roundhouse.api.catalog.CatalogRendering;
import dev.roundhouse.api.live.SparkFacts;
import java.util.HashSet;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Finds the tables of a plan that was analysed without the guard. It asks no catalog. */
public final class ResolvedTables {
    private final String sessionCatalogName;

    public ResolvedTables(SparkConf conf) {
        sessionCatalogName = conf.get(CatalogRendering.HIVE_ALIAS, CatalogManager.SESSION_CATALOG_NAME());
    }

    public Set<SparkFacts.Table> of(LogicalPlan plan) {
        Set<SparkFacts.Table> tables = new HashSet<>();
        Scala.walk(plan, value -> {
            if (value instanceof DataSourceV2Relation relation
                    && relation.catalog().isDefined()
                    && relation.identifier().isDefined()) {
                tables.add(table(relation.catalog().get(), relation.identifier().get()));
            } else if (value instanceof ResolvedTable table) {
                tables.add(table(table.catalog(), table.identifier()));
            } else if (value instanceof ResolvedIdentifier name) {
                tables.add(table(name.catalog(), name.identifier()));
            } else if (value instanceof CatalogTable table
                    && table.identifier().database().isDefined()) {
                tables.add(new SparkFacts.Table(
                        sessionCatalogName, table.database(), table.identifier().table()));
            }
            return !(value instanceof LocalRelation);
        });
        return tables;
    }

    SparkFacts.Table table(CatalogPlugin catalog, Identifier name) {
        return new SparkFacts.Table(nameOf(catalog), String.join(".", name.namespace()), name.name());
    }

    String nameOf(CatalogPlugin catalog) {
        return nameOf(catalog.name());
    }

    String nameOf(String catalog) {
        return catalog.equalsIgnoreCase(CatalogManager.SESSION_CATALOG_NAME()) ? sessionCatalogName : catalog;
    }
}
