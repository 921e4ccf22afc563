package dev.roundhouse.spark.endpoint.statement;

import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import dev.roundhouse.spark.endpoint.text.Tokens;
import org.apache.spark.sql.catalyst.analysis.GlobalTempView$;
import org.apache.spark.sql.catalyst.analysis.LocalTempView$;
import org.apache.spark.sql.catalyst.plans.logical.CacheTable;
import org.apache.spark.sql.catalyst.plans.logical.CacheTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.CreateVariable;
import org.apache.spark.sql.catalyst.plans.logical.DropVariable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SetVariable;
import org.apache.spark.sql.catalyst.plans.logical.SingleStatement;
import org.apache.spark.sql.catalyst.plans.logical.UncacheTable;
import org.apache.spark.sql.execution.command.ClearCacheCommand$;
import org.apache.spark.sql.execution.command.CreateFunctionCommand;
import org.apache.spark.sql.execution.command.CreateSQLFunctionCommand;
import org.apache.spark.sql.execution.command.CreateViewCommand;
import org.apache.spark.sql.execution.command.SetCatalogCommand;
import org.apache.spark.sql.execution.datasources.CreateTempViewUsing;
import scala.jdk.javaapi.CollectionConverters;

/** Refuses statements whose effect would end with their own Spark session, or reach other users' sessions. */
final class Statelessness {
    private static final String OWN_SESSION = " not supported, since each statement has a Spark session of its own. ";

    private Statelessness() {}

    static void check(String sql) {
        Tokens tokens = new Tokens(sql);
        if (tokens.accept("START", "TRANSACTION")
                || tokens.accept("COMMIT")
                || tokens.accept("ROLLBACK")
                || (tokens.accept("BEGIN") && (tokens.accept("TRANSACTION") || tokens.atEnd()))) {
            throw refusal("Spark has no transactions: each statement commits by itself. Turn auto-commit on.");
        }
    }

    static void check(LogicalPlan plan) {
        checkShared(plan);
        if (plan instanceof CreateTempViewUsing
                || (plan instanceof CreateViewCommand view && view.viewType() instanceof LocalTempView$)) {
            throw refusal("Temporary views are" + OWN_SESSION + "Use WITH, or a view in a catalog.");
        }
        if ((plan instanceof CreateFunctionCommand function && function.isTemp())
                || (plan instanceof CreateSQLFunctionCommand sqlFunction && sqlFunction.isTemp())) {
            throw refusal("Temporary functions are" + OWN_SESSION + "Create the function in a Hive catalog.");
        }
        if (plan instanceof CreateVariable || plan instanceof SetVariable || plan instanceof DropVariable) {
            throw refusal("Session variables are" + OWN_SESSION + "Use the parameters of a prepared statement.");
        }
        if (plan instanceof SetCatalogCommand) {
            throw refusal("SET CATALOG takes the catalog's name, not an expression.");
        }
    }

    /** These are refused inside a script too. */
    private static void checkShared(LogicalPlan plan) {
        if ((plan instanceof CreateTempViewUsing using && using.global())
                || (plan instanceof CreateViewCommand view && view.viewType() instanceof GlobalTempView$)) {
            throw refusal("Global temporary views are not supported, since every user would see them"
                    + " and a replacement of the cluster would lose them. Use a view in a catalog.");
        }
        if (plan instanceof CacheTable
                || plan instanceof CacheTableAsSelect
                || plan instanceof UncacheTable
                || plan instanceof ClearCacheCommand$) {
            throw refusal(
                    "Spark's own CACHE TABLE and its like are not supported, since they would give every user stale rows."
                            + " A relational cache is never stale: write CACHE TABLE name USING parquet, and DROP CACHE name.");
        }
        if (plan instanceof SingleStatement statement) {
            checkShared(statement.parsedPlan());
        } else {
            CollectionConverters.asJava(plan.children()).forEach(Statelessness::checkShared);
        }
    }

    private static StatementException refusal(String message) {
        return new StatementException(ErrorCode.NOT_SUPPORTED, message);
    }
}
