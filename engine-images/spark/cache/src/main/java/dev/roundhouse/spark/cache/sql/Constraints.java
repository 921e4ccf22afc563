package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.model.Settings;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTable;
import org.apache.spark.sql.catalyst.expressions.ForeignKeyConstraint;
import org.apache.spark.sql.catalyst.expressions.PrimaryKeyConstraint;
import org.apache.spark.sql.catalyst.expressions.TableConstraint;
import org.apache.spark.sql.catalyst.plans.logical.AddConstraint;
import org.apache.spark.sql.catalyst.plans.logical.DropConstraint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableCatalogCapability;
import org.apache.spark.sql.execution.command.ExplainCommand;

/** Takes over Spark's own statements on keys, where the table's catalog would refuse them. */
final class Constraints {
    private Constraints() {}

    static LogicalPlan asKeys(SparkSession session, LogicalPlan parsed) {
        if (parsed instanceof ExplainCommand explain) {
            LogicalPlan inner = asKeys(session, explain.logicalPlan());
            return inner instanceof CacheCommand ? new ExplainCommand(inner, explain.mode()) : parsed;
        }
        Optional<Statement> statement = Optional.empty();
        if (parsed instanceof AddConstraint add) {
            statement = unsupported(session, add.table()).flatMap(table -> key(table, add.tableConstraint()));
        } else if (parsed instanceof DropConstraint drop) {
            statement = unsupported(session, drop.child())
                    .map(table -> new DropKey(table, drop.name(), drop.ifExists(), drop.cascade()));
        }
        return statement.isPresent() ? new CacheCommand(statement.get()) : parsed;
    }

    private static Optional<Statement> key(List<String> table, TableConstraint constraint) {
        if (constraint instanceof PrimaryKeyConstraint key) {
            return Optional.of(
                    new AddKey(key.userProvidedName(), new AddKey.Side(table, Scala.list(key.columns())), null));
        }
        if (constraint instanceof ForeignKeyConstraint key) {
            return Optional.of(new AddKey(
                    key.userProvidedName(),
                    new AddKey.Side(table, Scala.list(key.childColumns())),
                    new AddKey.Side(Scala.list(key.parentTableId()), Scala.list(key.parentColumns()))));
        }
        return Optional.empty();
    }

    private static Optional<List<String>> unsupported(SparkSession session, LogicalPlan plan) {
        if (!(plan instanceof UnresolvedTable table)
                || new Settings(session.sessionState().conf()).location().isEmpty()
                || session.sessionState().catalog().isTempView(table.multipartIdentifier())) {
            return Optional.empty();
        }
        List<String> name = Scala.list(table.multipartIdentifier());
        boolean supported = WholeName.of(session, name).catalog() instanceof TableCatalog catalog
                && catalog.capabilities().contains(TableCatalogCapability.SUPPORT_TABLE_CONSTRAINT);
        return supported ? Optional.empty() : Optional.of(name);
    }
}
