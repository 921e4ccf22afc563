package dev.roundhouse.router.sql;

import dev.roundhouse.router.rules.TableName;
import io.trino.sql.tree.AliasedRelation;
import io.trino.sql.tree.Expression;
import io.trino.sql.tree.FunctionSpecification;
import io.trino.sql.tree.Join;
import io.trino.sql.tree.LikeClause;
import io.trino.sql.tree.QualifiedName;
import io.trino.sql.tree.Query;
import io.trino.sql.tree.QueryPeriod;
import io.trino.sql.tree.QuerySpecification;
import io.trino.sql.tree.Relation;
import io.trino.sql.tree.SessionProperty;
import io.trino.sql.tree.SetSession;
import io.trino.sql.tree.Statement;
import io.trino.sql.tree.Table;
import io.trino.sql.tree.TableFunctionArgument;
import io.trino.sql.tree.TableFunctionInvocation;
import io.trino.sql.tree.TableSubquery;
import io.trino.sql.tree.Union;
import io.trino.sql.tree.With;
import io.trino.sql.tree.WithQuery;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the tables that a statement's queries and expressions reach, and the properties that it sets. */
final class References {
    private static final Set<String> BUILT_IN_FUNCTIONS = Set.of("sequence", "exclude_columns");
    private static final String READ_ONLY_FUNCTION = "table_changes";

    private final SqlSession session;
    private final Set<TableName> tables = new LinkedHashSet<>();
    private final Set<String> properties = new LinkedHashSet<>();
    private final Set<Table> recursiveReferences = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private final Deque<Pending> pending = new ArrayDeque<>();
    private boolean passesThrough;

    References(SqlSession session) {
        this.session = session;
    }

    Set<TableName> tables() {
        return tables;
    }

    Set<String> properties() {
        return properties;
    }

    /** Whether text goes to a data source to be run there, where it can do anything. */
    boolean passesThrough() {
        return passesThrough;
    }

    /** A name such as t$files or t$partitions shows what is in t, so it stands for both. */
    void add(TableName name) {
        tables.add(name);
        String table = name.table();
        if (table != null) {
            for (int dollar : new int[] {table.indexOf('$'), table.lastIndexOf('$')}) {
                if (dollar > 0) {
                    tables.add(new TableName(name.catalog(), name.schema(), table.substring(0, dollar)));
                }
            }
        }
    }

    /** Leaves out a statement that this one wraps, as EXPLAIN does, unless that is a query. */
    void collect(Statement statement) {
        visit(statement, null);
        while (!pending.isEmpty()) {
            Pending next = pending.remove();
            if (next.node() instanceof Query || !(next.node() instanceof Statement)) {
                visit(next.node(), next.scope());
            }
        }
    }

    private void visit(Object node, @Nullable Scope scope) {
        switch (node) {
            case Query query -> {
                visitQuery(query, scope);
                return;
            }
            case Table table
            when !recursiveReferences.contains(table) && !Scope.has(scope, table.getName()) ->
                add(Names.table(table.getName(), session));
            case LikeClause like -> add(Names.table(like.getTableName(), session));
            case TableFunctionInvocation function -> visitFunction(function.getName());
            case SessionProperty property -> properties.add(property.getName().toString());
            case SetSession set -> properties.add(set.getName().toString());
            default -> {}
        }
        // Trino evaluates these apart from the query, so a name in them is not trusted to mean a WITH query.
        boolean apart = node instanceof QueryPeriod
                || (node instanceof TableFunctionArgument argument && argument.getValue() instanceof Expression);
        Scope inner = apart ? null : scope;
        Children.forEach(node, child -> pending.add(new Pending(child, inner)));
    }

    /** A WITH query is in scope in those after it and in the body, but not in inline functions or properties. */
    private void visitQuery(Query query, @Nullable Scope outer) {
        Scope scope = outer;
        if (query.getWith().isPresent()) {
            With with = query.getWith().get();
            for (WithQuery named : with.getQueries()) {
                String name = named.getName().getValue().toLowerCase(Locale.ROOT);
                if (with.isRecursive() && named.getQuery().getQueryBody() instanceof Union union) {
                    markRecursiveReferences(union.getRelations().getLast(), name);
                }
                pending.add(new Pending(named, scope));
                scope = new Scope(name, scope);
            }
        }
        Scope body = scope;
        Children.forEach(query, child -> {
            if (!(child instanceof With)) {
                boolean apart = child instanceof FunctionSpecification || child instanceof SessionProperty;
                pending.add(new Pending(child, apart ? null : body));
            }
        });
    }

    /** Trino recurses only through the FROM clause of the step. Anywhere else the name could reach a real table. */
    private void markRecursiveReferences(Relation relation, String name) {
        switch (relation) {
            case Table table when table.getName().getParts().equals(List.of(name)) -> recursiveReferences.add(table);
            case QuerySpecification select -> select.getFrom().ifPresent(from -> markRecursiveReferences(from, name));
            case AliasedRelation aliased -> markRecursiveReferences(aliased.getRelation(), name);
            case TableSubquery subquery ->
                markRecursiveReferences(subquery.getQuery().getQueryBody(), name);
            case Join join -> {
                markRecursiveReferences(join.getLeft(), name);
                markRecursiveReferences(join.getRight(), name);
            }
            default -> {}
        }
    }

    /** A connector's function names its tables in strings. A bare name is found on the path, so in any catalog. */
    private void visitFunction(QualifiedName name) {
        boolean bare = name.getParts().size() == 1;
        String catalog = bare ? null : Names.table(name, session).catalog();
        if (BUILT_IN_FUNCTIONS.contains(name.getSuffix()) && (bare || "system".equals(catalog))) {
            return;
        }
        add(Names.catalog(catalog));
        passesThrough |= !name.getSuffix().equals(READ_ONLY_FUNCTION);
    }

    private record Pending(Object node, @Nullable Scope scope) {}

    private record Scope(String name, @Nullable Scope outer) {
        static boolean has(@Nullable Scope innermost, QualifiedName table) {
            for (Scope scope = innermost; scope != null && table.getPrefix().isEmpty(); scope = scope.outer()) {
                if (scope.name().equals(table.getSuffix())) {
                    return true;
                }
            }
            return false;
        }
    }
}
