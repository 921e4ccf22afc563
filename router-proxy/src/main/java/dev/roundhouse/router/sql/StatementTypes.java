package dev.roundhouse.router.sql;

import com.google.common.collect.ImmutableMap;
import dev.roundhouse.api.router.StatementType;
import io.trino.sql.tree.AddColumn;
import io.trino.sql.tree.Analyze;
import io.trino.sql.tree.Call;
import io.trino.sql.tree.Comment;
import io.trino.sql.tree.Commit;
import io.trino.sql.tree.CreateBranch;
import io.trino.sql.tree.CreateCatalog;
import io.trino.sql.tree.CreateFunction;
import io.trino.sql.tree.CreateMaterializedView;
import io.trino.sql.tree.CreateRole;
import io.trino.sql.tree.CreateSchema;
import io.trino.sql.tree.CreateTable;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.CreateView;
import io.trino.sql.tree.Deallocate;
import io.trino.sql.tree.Delete;
import io.trino.sql.tree.Deny;
import io.trino.sql.tree.DescribeInput;
import io.trino.sql.tree.DescribeOutput;
import io.trino.sql.tree.DropBranch;
import io.trino.sql.tree.DropCatalog;
import io.trino.sql.tree.DropColumn;
import io.trino.sql.tree.DropDefaultValue;
import io.trino.sql.tree.DropFunction;
import io.trino.sql.tree.DropMaterializedView;
import io.trino.sql.tree.DropNotNullConstraint;
import io.trino.sql.tree.DropRole;
import io.trino.sql.tree.DropSchema;
import io.trino.sql.tree.DropTable;
import io.trino.sql.tree.DropView;
import io.trino.sql.tree.Explain;
import io.trino.sql.tree.FastForwardBranch;
import io.trino.sql.tree.Grant;
import io.trino.sql.tree.GrantRoles;
import io.trino.sql.tree.Insert;
import io.trino.sql.tree.Merge;
import io.trino.sql.tree.Prepare;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.RefreshMaterializedView;
import io.trino.sql.tree.RefreshView;
import io.trino.sql.tree.RenameColumn;
import io.trino.sql.tree.RenameMaterializedView;
import io.trino.sql.tree.RenameSchema;
import io.trino.sql.tree.RenameTable;
import io.trino.sql.tree.RenameView;
import io.trino.sql.tree.ResetSession;
import io.trino.sql.tree.ResetSessionAuthorization;
import io.trino.sql.tree.Revoke;
import io.trino.sql.tree.RevokeRoles;
import io.trino.sql.tree.Rollback;
import io.trino.sql.tree.SetAuthorizationStatement;
import io.trino.sql.tree.SetColumnType;
import io.trino.sql.tree.SetDefaultValue;
import io.trino.sql.tree.SetPath;
import io.trino.sql.tree.SetProperties;
import io.trino.sql.tree.SetRole;
import io.trino.sql.tree.SetSession;
import io.trino.sql.tree.SetSessionAuthorization;
import io.trino.sql.tree.SetTimeZone;
import io.trino.sql.tree.ShowBranches;
import io.trino.sql.tree.ShowCatalogs;
import io.trino.sql.tree.ShowColumns;
import io.trino.sql.tree.ShowCreate;
import io.trino.sql.tree.ShowFunctions;
import io.trino.sql.tree.ShowGrants;
import io.trino.sql.tree.ShowRoleGrants;
import io.trino.sql.tree.ShowRoles;
import io.trino.sql.tree.ShowSchemas;
import io.trino.sql.tree.ShowSession;
import io.trino.sql.tree.ShowStats;
import io.trino.sql.tree.ShowTables;
import io.trino.sql.tree.StartTransaction;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.TableExecute;
import io.trino.sql.tree.TruncateTable;
import io.trino.sql.tree.Update;
import io.trino.sql.tree.Use;
import java.util.Map;
import java.util.Set;

/** The type of each statement that the router knows, but for those that take the type of the one they run. */
final class StatementTypes {
    private static final Map<Class<?>, StatementType> TYPES = types();

    private StatementTypes() {}

    static Set<Class<?>> classified() {
        return TYPES.keySet();
    }

    static StatementType of(Statement statement) {
        StatementType type = TYPES.get(statement.getClass());
        if (type == null) {
            throw new UnanalysableException(
                    "the router does not know what " + statement.getClass().getSimpleName() + " does");
        }
        return type;
    }

    static boolean writes(StatementType type) {
        return switch (type) {
            case SELECT, EXPLAIN, DESCRIBE, SESSION -> false;
            case INSERT, UPDATE, DELETE, MERGE, ANALYZE, DATA_DEFINITION, ALTER_TABLE_EXECUTE, CALL -> true;
        };
    }

    private static Map<Class<?>, StatementType> types() {
        ImmutableMap.Builder<Class<?>, StatementType> types = ImmutableMap.builder();
        put(types, StatementType.SELECT, Query.class);
        put(types, StatementType.EXPLAIN, Explain.class);
        put(types, StatementType.INSERT, Insert.class, CreateTableAsSelect.class, RefreshMaterializedView.class);
        put(types, StatementType.UPDATE, Update.class);
        put(types, StatementType.DELETE, Delete.class);
        put(types, StatementType.MERGE, Merge.class);
        put(types, StatementType.ANALYZE, Analyze.class);
        put(types, StatementType.ALTER_TABLE_EXECUTE, TableExecute.class);
        put(types, StatementType.CALL, Call.class);
        put(
                types,
                StatementType.DESCRIBE,
                DescribeInput.class,
                DescribeOutput.class,
                ShowBranches.class,
                ShowCatalogs.class,
                ShowColumns.class,
                ShowCreate.class,
                ShowFunctions.class,
                ShowGrants.class,
                ShowRoleGrants.class,
                ShowRoles.class,
                ShowSchemas.class,
                ShowSession.class,
                ShowStats.class,
                ShowTables.class);
        put(
                types,
                StatementType.SESSION,
                Commit.class,
                Deallocate.class,
                Prepare.class,
                ResetSession.class,
                ResetSessionAuthorization.class,
                Rollback.class,
                SetPath.class,
                SetRole.class,
                SetSession.class,
                SetSessionAuthorization.class,
                SetTimeZone.class,
                StartTransaction.class,
                Use.class);
        put(
                types,
                StatementType.DATA_DEFINITION,
                AddColumn.class,
                Comment.class,
                CreateBranch.class,
                CreateCatalog.class,
                CreateFunction.class,
                CreateMaterializedView.class,
                CreateRole.class,
                CreateSchema.class,
                CreateTable.class,
                CreateView.class,
                Deny.class,
                DropBranch.class,
                DropCatalog.class,
                DropColumn.class,
                DropDefaultValue.class,
                DropFunction.class,
                DropMaterializedView.class,
                DropNotNullConstraint.class,
                DropRole.class,
                DropSchema.class,
                DropTable.class,
                DropView.class,
                FastForwardBranch.class,
                Grant.class,
                GrantRoles.class,
                RefreshView.class,
                RenameColumn.class,
                RenameMaterializedView.class,
                RenameSchema.class,
                RenameTable.class,
                RenameView.class,
                Revoke.class,
                RevokeRoles.class,
                SetAuthorizationStatement.class,
                SetColumnType.class,
                SetDefaultValue.class,
                SetProperties.class,
                TruncateTable.class);
        return types.buildOrThrow();
    }

    private static void put(
            ImmutableMap.Builder<Class<?>, StatementType> types, StatementType type, Class<?>... statements) {
        for (Class<?> statement : statements) {
            types.put(statement, type);
        }
    }
}
