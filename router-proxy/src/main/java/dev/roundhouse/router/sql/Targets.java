package dev.roundhouse.router.sql;

import com.google.common.base.Ascii;
import dev.roundhouse.router.rules.TableName;
import io.trino.sql.tree.AddColumn;
import io.trino.sql.tree.Analyze;
import io.trino.sql.tree.Call;
import io.trino.sql.tree.Comment;
import io.trino.sql.tree.CreateBranch;
import io.trino.sql.tree.CreateCatalog;
import io.trino.sql.tree.CreateMaterializedView;
import io.trino.sql.tree.CreateSchema;
import io.trino.sql.tree.CreateTable;
import io.trino.sql.tree.CreateTableAsSelect;
import io.trino.sql.tree.CreateView;
import io.trino.sql.tree.Deny;
import io.trino.sql.tree.DropBranch;
import io.trino.sql.tree.DropCatalog;
import io.trino.sql.tree.DropColumn;
import io.trino.sql.tree.DropDefaultValue;
import io.trino.sql.tree.DropMaterializedView;
import io.trino.sql.tree.DropNotNullConstraint;
import io.trino.sql.tree.DropSchema;
import io.trino.sql.tree.DropTable;
import io.trino.sql.tree.DropView;
import io.trino.sql.tree.FastForwardBranch;
import io.trino.sql.tree.Grant;
import io.trino.sql.tree.GrantObject;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.RefreshView;
import io.trino.sql.tree.RenameColumn;
import io.trino.sql.tree.RenameMaterializedView;
import io.trino.sql.tree.RenameSchema;
import io.trino.sql.tree.RenameTable;
import io.trino.sql.tree.RenameView;
import io.trino.sql.tree.Revoke;
import io.trino.sql.tree.SetAuthorizationStatement;
import io.trino.sql.tree.SetColumnType;
import io.trino.sql.tree.SetDefaultValue;
import io.trino.sql.tree.SetProperties;
import io.trino.sql.tree.ShowBranches;
import io.trino.sql.tree.ShowColumns;
import io.trino.sql.tree.ShowCreate;
import io.trino.sql.tree.ShowGrants;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.TableExecute;
import io.trino.sql.tree.TruncateTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a statement acts on by a plain name. Tables that its syntax holds as relations are for {@link References}. */
final class Targets {
    private static final TableName KILL_QUERY = new TableName("system", "runtime", "kill_query");

    private final SqlSession session;

    Targets(SqlSession session) {
        this.session = session;
    }

    boolean killsQuery(Call call) {
        return Names.table(call.getName(), session).equals(KILL_QUERY);
    }

    List<TableName> of(Statement statement) {
        return switch (statement) {
            case AddColumn add -> table(add.getName());
            case Analyze analyze -> table(analyze.getTableName());
            case Call call -> killsQuery(call) ? List.of() : catalogOf(call.getName());
            case Comment comment
            when comment.getType() == Comment.Type.COLUMN ->
                table(comment.getName()
                        .getPrefix()
                        .orElseThrow(() -> new UnanalysableException("the column has no table")));
            case Comment comment -> table(comment.getName());
            case CreateBranch create -> table(create.getTableName());
            case CreateCatalog create ->
                List.of(Names.catalog(create.getCatalogName().getValue()));
            case CreateMaterializedView create -> table(create.getName());
            case CreateSchema create -> schema(create.getSchemaName());
            case CreateTable create -> table(create.getName());
            case CreateTableAsSelect create -> table(create.getName());
            case CreateView create -> table(create.getName());
            case Deny deny -> entity(deny.getGrantObject());
            case DropBranch drop -> table(drop.getTableName());
            case DropCatalog drop -> List.of(Names.catalog(drop.getCatalogName().getValue()));
            case DropColumn drop -> table(drop.getTable());
            case DropDefaultValue drop -> table(drop.getTableName());
            case DropMaterializedView drop -> table(drop.getName());
            case DropNotNullConstraint drop -> table(drop.getTable());
            case DropSchema drop -> schema(drop.getSchemaName());
            case DropTable drop -> table(drop.getTableName());
            case DropView drop -> table(drop.getName());
            case FastForwardBranch forward -> table(forward.getTableName());
            case Grant grant -> entity(grant.getGrantObject());
            case RefreshView refresh -> table(refresh.getName());
            case RenameColumn rename -> table(rename.getTable());
            case RenameMaterializedView rename -> renameView(rename.getSource(), rename.getTarget());
            case RenameSchema rename -> renameSchema(rename);
            case RenameTable rename -> renameTable(rename.getSource(), rename.getTarget());
            case RenameView rename -> renameView(rename.getSource(), rename.getTarget());
            case Revoke revoke -> entity(revoke.getGrantObject());
            case SetAuthorizationStatement set -> entity(set.getOwnedEntityKind(), set.getSource());
            case SetColumnType set -> table(set.getTableName());
            case SetDefaultValue set -> table(set.getTableName());
            case SetProperties set -> table(set.getName());
            case ShowBranches show -> table(show.getTableName());
            case ShowColumns show -> table(show.getTable());
            case ShowCreate show ->
                switch (show.getType()) {
                    case TABLE, VIEW, MATERIALIZED_VIEW -> table(show.getName());
                    case SCHEMA, FUNCTION -> List.of();
                };
            case ShowGrants show -> show.getGrantObject().map(this::entity).orElse(List.of());
            // Iceberg's add_files and add_files_from_table take in another table's data, which strings name.
            case TableExecute execute
            when Ascii.toLowerCase(execute.getProcedureName().getValue()).startsWith("add_files") ->
                catalogOf(execute.getTable().getName());
            case TruncateTable truncate -> table(truncate.getTableName());
            default -> List.of();
        };
    }

    private List<TableName> table(QualifiedName name) {
        return List.of(Names.table(name, session));
    }

    private List<TableName> schema(QualifiedName name) {
        return List.of(Names.schema(name, session));
    }

    private List<TableName> catalogOf(QualifiedName name) {
        return List.of(Names.catalog(Names.table(name, session).catalog()));
    }

    private List<TableName> renameTable(QualifiedName from, QualifiedName to) {
        TableName source = Names.table(from, session);
        return List.of(source, Names.table(to.getParts(), source.catalog(), source.schema()));
    }

    /** Trino 483 completes the new name from the old one, as for a table, but 476 from the session. */
    private List<TableName> renameView(QualifiedName from, QualifiedName to) {
        List<TableName> names = new ArrayList<>(renameTable(from, to));
        TableName bySession = Names.table(to, session);
        if (bySession.isExact()) {
            names.add(bySession);
        }
        return names;
    }

    private List<TableName> renameSchema(RenameSchema rename) {
        TableName source = Names.schema(rename.getSource(), session);
        return List.of(
                source, new TableName(source.catalog(), rename.getTarget().getValue(), null));
    }

    private List<TableName> entity(GrantObject object) {
        return entity(object.getEntityKind().orElse("TABLE"), object.getName());
    }

    private List<TableName> entity(String kind, QualifiedName name) {
        return switch (kind.toUpperCase(Locale.ROOT)) {
            case "TABLE", "VIEW", "MATERIALIZED VIEW" -> table(name);
            case "SCHEMA" -> schema(name);
            default -> throw new UnanalysableException("the router does not know what kind of object " + kind + " is");
        };
    }
}
