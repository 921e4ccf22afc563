package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Scala.list;

import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.sources.SourceStates;
import dev.roundhouse.spark.cache.sources.Tables;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.streaming.sources.WriteToMicroBatchDataSource;
import scala.Option;

/**
 * The tables and paths that commands may have changed. Commands are many and share no interface, so whatever one names
 * outside its query counts. One too many costs only a look at the table.
 */
final class Writes {
    private static final Pattern HARMLESS =
            Pattern.compile("Show|Describe|Explain|Analyze|Cache|Uncache|Refresh|DropTable|DropView");

    /** These name the table that they change in a way of their own. */
    private static final Set<String> UNTOLD = Set.of("CreateOrReplaceBranch", "RenameTable", "AlterTableRenameCommand");

    private final Set<String> tables = new HashSet<>();
    private final Set<String> uuids = new HashSet<>();
    private final Set<Path> paths = new HashSet<>();
    private boolean anything;

    static Writes anything() {
        Writes writes = new Writes();
        writes.anything = true;
        return writes;
    }

    static Writes of(SparkSession session, LogicalPlan statement) {
        Writes writes = new Writes();
        writes.addCommands(session, statement);
        return writes;
    }

    private void addCommands(SparkSession session, LogicalPlan plan) {
        if (plan instanceof Union || plan instanceof WithCTE) {
            list(plan.children()).forEach(child -> addCommands(session, child));
        } else if (UNTOLD.contains(plan.nodeName())) {
            anything = true;
        } else if (isWrite(plan)) {
            for (int i = 0; i < plan.productArity(); i++) {
                if (!plan.productElementName(i).equals("query")) {
                    addTarget(session, plan.productElement(i));
                }
            }
        }
    }

    private static boolean isWrite(LogicalPlan plan) {
        return plan instanceof WriteToMicroBatchDataSource
                || (plan instanceof Command
                        && !HARMLESS.matcher(plan.nodeName()).lookingAt());
    }

    private void addTarget(SparkSession session, Object field) {
        if (field instanceof Option<?> optional && optional.isDefined()) {
            addTarget(session, optional.get());
        } else if (field instanceof SubqueryAlias alias) {
            addTarget(session, alias.child());
        } else if (field instanceof CatalogTable table) {
            addTarget(session, table.identifier());
        } else if (field instanceof TableIdentifier name) {
            tables.add(Tables.named(session.sessionState().catalog().qualifyIdentifier(name))
                    .id());
        } else if (field instanceof ResolvedTable table) {
            tables.add(Tables.named(table.catalog(), table.identifier()).id());
            addUuid(table.table());
        } else if (field instanceof ResolvedIdentifier name) {
            tables.add(Tables.named(name.catalog(), name.identifier()).id());
        } else if (field instanceof DataSourceV2Relation table
                && table.catalog().isDefined()
                && table.identifier().isDefined()) {
            tables.add(Tables.named(table.catalog().get(), table.identifier().get())
                    .id());
            addUuid(table.table());
        } else if (field instanceof DataSourceV2Relation) {
            anything = true;
        } else if (field instanceof Path path) {
            paths.add(path);
        }
    }

    private void addUuid(Table table) {
        Optional.ofNullable(table.id()).ifPresent(uuids::add);
    }

    Writes with(Writes other) {
        tables.addAll(other.tables);
        uuids.addAll(other.uuids);
        paths.addAll(other.paths);
        anything |= other.anything;
        return this;
    }

    boolean isEmpty() {
        return !anything && tables.isEmpty() && paths.isEmpty();
    }

    boolean concern(SourceState source) {
        return anything
                || tables.contains(source.table().id())
                || SourceStates.uuid(source).filter(uuids::contains).isPresent()
                || paths.stream().anyMatch(path -> SourceStates.overlaps(source, path));
    }
}
