package dev.roundhouse.spark.guard;

import com.google.common.base.CharMatcher;
import dev.roundhouse.api.live.SparkFacts;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.CurrentNamespace$;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.RelationResolution;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunctionName;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedNamespace;
import org.apache.spark.sql.catalyst.analysis.UnresolvedProcedure;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableOrView;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedView;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RenameTable;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** Finds the tables that a statement names, and completes each name by Spark's own code at the moment Spark would. */
final class Names {
    private static final Set<String> NESTED_SCHEMA =
            Words.of("REQUIRES_SINGLE_PART_NAMESPACE IDENTIFIER_TOO_MANY_NAME_PARTS");

    private final CatalogManager catalogs;
    private final RelationResolution resolution;
    private final StoredSql storedSql;
    private final Findings findings;
    private final ResolvedTables resolved;
    private final Set<Qualified> seen = new HashSet<>();
    private @Nullable List<String> newName;

    private record Qualified(CatalogPlugin catalog, Identifier name) {}

    Names(SparkSession session, RelationResolution resolution, StoredSql storedSql, Findings findings) {
        this.catalogs = session.sessionState().catalogManager();
        this.resolution = resolution;
        this.storedSql = storedSql;
        this.findings = findings;
        this.resolved = new ResolvedTables(session.sparkContext().conf());
    }

    /** Takes any value of a plan that is not resolved yet. */
    void add(Object value) {
        if (value instanceof UnresolvedFunction function) {
            checkFunction(function.nameParts());
        } else if (value instanceof LogicalPlan plan) {
            addTable(plan);
            addOther(plan);
        }
    }

    /** Takes any value of the analysed plan. A global temporary view from Spark Connect comes already resolved. */
    void addResolved(Object value) {
        if (value instanceof DataSourceV2Relation relation) {
            if (relation.catalog().isDefined() && relation.identifier().isDefined()) {
                add(new Qualified(
                        relation.catalog().get(), relation.identifier().get()));
            } else {
                findings.table(SparkFacts.Table.ANY);
            }
        } else if (value instanceof LogicalRelation relation) {
            Scala.optional(relation.catalogTable())
                    .ifPresentOrElse(table -> add(table.identifier()), () -> findings.table(SparkFacts.Table.ANY));
        } else if (value instanceof HiveTableRelation relation) {
            add(relation.tableMeta().identifier());
        }
    }

    /**
     * Refuses names under which a catalog could find another table than the rules see. Some make a folder of each part,
     * Hive's metastore trims a name and reads a leading @ as a catalog, and REST splits one at a control character.
     * Hadoop would fill in a ${...} in such a folder's name.
     */
    static void checkParts(List<String> parts) {
        for (String part : parts) {
            if (part.contains("/")
                    || Words.hasVariable(part)
                    || CharMatcher.is('.').matchesAllOf(part)
                    || part.startsWith("@")
                    || !part.trim().equals(part)
                    || CharMatcher.javaIsoControl().matchesAnyOf(part)) {
                throw RefusedException.unsupported(
                        "`" + part
                                + "` can't be part of a name. A part may not be empty or only dots, hold a slash, ${ or a control character, begin with @, or begin or end with a space.");
            }
        }
    }

    /** Completes a name as Iceberg does for a procedure that looks in that catalog, unless the name has its own. */
    void addArgument(CatalogPlugin usual, List<String> parts) {
        CatalogPlugin catalog = usual;
        List<String> schema = parts.subList(0, parts.size() - 1);
        if (schema.isEmpty()) {
            schema = usual.name().equals(currentCatalog().name()) ? currentSchema() : List.of(usual.defaultNamespace());
        } else if (catalogs.isCatalogRegistered(schema.get(0))) {
            catalog = catalogs.catalog(schema.get(0));
            schema = schema.subList(1, schema.size());
        }
        findings.argument(
                resolved.table(catalog, Identifier.of(schema.toArray(String[]::new), parts.get(parts.size() - 1))));
    }

    void addCache(List<String> parts) {
        checkParts(parts);
        int last = parts.size() - 1;
        findings.table(new SparkFacts.Table(
                resolved.nameOf(parts.get(0)), String.join(".", parts.subList(1, last)), parts.get(last)));
    }

    CatalogPlugin currentCatalog() {
        return catalogs.currentCatalog();
    }

    List<String> currentSchema() {
        return List.of(catalogs.currentNamespace());
    }

    private void addTable(LogicalPlan plan) {
        if (plan instanceof UnresolvedRelation relation) {
            addRead(qualify(relation.multipartIdentifier()));
        } else if (plan instanceof UnresolvedTable table) {
            add(qualify(table.multipartIdentifier()));
        } else if (plan instanceof UnresolvedView view) {
            add(qualify(view.multipartIdentifier()));
        } else if (plan instanceof UnresolvedTableOrView table) {
            addRead(qualify(table.multipartIdentifier()));
        } else if (plan instanceof UnresolvedIdentifier name) {
            add(qualify(name.nameParts()));
        } else if (plan instanceof ResolvedIdentifier name) {
            add(new Qualified(name.catalog(), name.identifier()));
        } else if (plan instanceof RenameTable rename) {
            newName = Scala.list(rename.newName());
        } else if (plan instanceof CreateTableLikeCommand like) {
            add(like.sourceTable());
            add(like.targetTable());
        } else if (IcebergPlans.isView(plan)) {
            add(new Qualified(IcebergPlans.viewCatalog(plan), IcebergPlans.viewName(plan)));
        } else if (IcebergPlans.changesTable(plan)) {
            add(qualify(Scala.seq(IcebergPlans.changedTable(plan))));
        }
    }

    private void addOther(LogicalPlan plan) {
        if (plan instanceof UnresolvedTableValuedFunction function) {
            checkFunction(function.name());
        } else if (plan instanceof UnresolvedFunctionName function) {
            if (!storedSql.isBuiltInFunction(Scala.list(function.multipartIdentifier()))) {
                add(qualify(function.multipartIdentifier()));
            }
        } else if (plan instanceof UnresolvedProcedure procedure) {
            addSchema(qualify(procedure.nameParts()).catalog(), List.of());
        } else if (plan instanceof CurrentNamespace$ && findings.reachesSchemas()) {
            addSchema(catalogs.currentCatalog(), currentSchema());
        } else if (plan instanceof UnresolvedNamespace schema && findings.reachesSchemas()) {
            if (schema.multipartIdentifier().isEmpty()) {
                addSchema(catalogs.currentCatalog(), List.of());
            } else {
                Tuple2<CatalogPlugin, Seq<String>> found = resolution.CatalogAndNamespace()
                        .unapply(schema.multipartIdentifier())
                        .get();
                addSchema(found._1(), Scala.list(found._2()));
            }
        }
    }

    private void checkFunction(Seq<String> parts) {
        if (!storedSql.isBuiltInFunction(Scala.list(parts))) {
            Qualified function = qualify(parts);
            storedSql.checkFunction(function.catalog(), function.name());
        }
    }

    private Qualified qualify(Seq<String> parts) {
        Tuple2<CatalogPlugin, Identifier> found = resolution.CatalogAndIdentifier()
                .unapply(resolution.expandIdentifier(parts))
                .get();
        return new Qualified(found._1(), found._2());
    }

    /** Such a name is the session catalog's, whichever catalog is current. */
    private void add(TableIdentifier table) {
        String schema = Scala.optional(table.database()).orElseGet(catalogs.v1SessionCatalog()::getCurrentDatabase);
        add(new Qualified(catalogs.v2SessionCatalog(), Identifier.of(new String[] {schema}, table.table())));
    }

    private void addRead(Qualified tableOrView) {
        add(tableOrView);
        storedSql.checkView(tableOrView.catalog(), tableOrView.name());
    }

    private void add(Qualified table) {
        if (seen.add(table)) {
            checkParts(List.of(table.name().namespace()));
            checkParts(List.of(table.name().name()));
            addWithParent(table.catalog(), table.name());
        }
        // The first table that follows a rename is the one that it renames.
        if (newName != null) {
            List<String> parts = newName;
            newName = null;
            addRenamed(table, parts);
        }
    }

    /** Iceberg names a table's branches, tags and metadata as if the table were their schema. */
    private void addWithParent(CatalogPlugin catalog, Identifier name) {
        String[] schema = name.namespace();
        if (schema.length > 1 && catalog instanceof TableCatalog tables) {
            Identifier parent = Identifier.of(Arrays.copyOf(schema, schema.length - 1), schema[schema.length - 1]);
            if (holds(() -> tables.tableExists(parent))) {
                addWithParent(catalog, parent);
                if (!(catalog instanceof SupportsNamespaces schemas && holds(() -> schemas.namespaceExists(schema)))) {
                    return;
                }
            }
        }
        findings.table(resolved.table(catalog, name));
    }

    /** A table stays in its catalog, whose name may lead the new one, and in its schema unless another is given. */
    private void addRenamed(Qualified table, List<String> parts) {
        List<String> schema = parts.subList(0, parts.size() - 1);
        if (schema.size() > 1
                && (schema.get(0).equalsIgnoreCase(resolved.nameOf(table.catalog()))
                        || schema.get(0).equalsIgnoreCase(table.catalog().name()))) {
            schema = schema.subList(1, schema.size());
        }
        add(new Qualified(
                table.catalog(),
                Identifier.of(
                        schema.isEmpty() ? table.name().namespace() : schema.toArray(String[]::new),
                        parts.get(parts.size() - 1))));
    }

    private void addSchema(CatalogPlugin catalog, List<String> schema) {
        checkParts(schema);
        findings.table(new SparkFacts.Table(
                resolved.nameOf(catalog), schema.isEmpty() ? null : String.join(".", schema), null));
    }

    /** Spark's session catalog throws for a nested schema. Any other failure must not make a table go unnoticed. */
    private static boolean holds(BooleanSupplier question) {
        try {
            return question.getAsBoolean();
        } catch (Exception e) {
            if (e instanceof NoSuchNamespaceException
                    || (e instanceof AnalysisException refusal
                            && NESTED_SCHEMA.contains(String.valueOf(refusal.getCondition())))) {
                return false;
            }
            throw e;
        }
    }
}
