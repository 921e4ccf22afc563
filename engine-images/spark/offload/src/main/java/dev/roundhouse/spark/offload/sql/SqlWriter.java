package dev.roundhouse.spark.offload.sql;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Writes queries. */
public final class SqlWriter {
    /** Trino's default query.max-length. */
    public static final int MAX_CHARACTERS = 1_000_000;

    private final Text text;
    private final ExpressionWriter expressions;

    private SqlWriter(int limit) {
        text = new Text(limit);
        expressions = new ExpressionWriter(text, this::query);
    }

    /** Nothing if it would have more characters than the limit. */
    public static Optional<String> write(Query query, int limit) {
        return write(limit, writer -> writer.query(query));
    }

    public static Optional<String> write(Sql expression, int limit) {
        return write(limit, writer -> writer.expressions.write(expression));
    }

    /** Trino allows none in a lambda. */
    public static boolean mayHaveSubquery(Sql expression) {
        return write(expression, MAX_CHARACTERS)
                .map(text -> text.contains("SELECT"))
                .orElse(true);
    }

    private static Optional<String> write(int limit, Consumer<SqlWriter> content) {
        SqlWriter writer = new SqlWriter(limit);
        try {
            content.accept(writer);
            return Optional.of(writer.text.toString());
        } catch (Text.TooLong e) {
            return Optional.empty();
        }
    }

    private void query(Query query) {
        if (query instanceof Query.Select select) {
            text.clause("SELECT ", select.items(), items());
            if (select.from() != null) {
                text.add(" FROM ");
                from(select.from());
            }
            expressions.optional(" WHERE ", select.where(), "");
        } else if (query instanceof Query.Grouped grouped) {
            query(grouped.select());
            if (grouped.keys().isEmpty()) {
                text.add(" GROUP BY ()");
            } else {
                text.clause(" GROUP BY ", grouped.keys(), expressions::write);
            }
        } else if (query instanceof Query.Sorted sorted) {
            query(sorted.select());
            expressions.order(sorted.order());
            text.add(sorted.offset() > 0 ? " OFFSET " + sorted.offset() : "");
            sorted.limit().ifPresent(limit -> text.add(" LIMIT " + limit));
        } else if (query instanceof Query.Values values) {
            text.clause("VALUES ", values.rows(), row -> expressions.write(Build.row(row)));
        } else {
            Query.SetOperation operation = (Query.SetOperation) query;
            text.list("(", operation.inputs(), ") " + words(operation.operator()) + " (", this::query, ")");
        }
    }

    /** ORDER BY takes a name that the select list has twice for ambiguous. */
    private Consumer<Sql> items() {
        Set<String> names = new HashSet<>();
        return item -> {
            expressions.write(item);
            text.add(item instanceof Sql.Name column && !names.add(column.name()) ? " again" : "");
        };
    }

    private void from(From from) {
        if (from instanceof From.Table table) {
            text.list("", List.of(table.catalog(), table.schema(), table.name()), ".", this::name, "");
            table.version()
                    .ifPresent(version -> expressions.optional(" FOR VERSION AS OF ", Build.bigint(version), ""));
        } else if (from instanceof From.Derived derived) {
            text.add(derived.lateral() ? "LATERAL (" : "(");
            query(derived.query());
            alias(")", derived.columns());
        } else if (from instanceof From.Unnest unnest) {
            text.add("UNNEST");
            expressions.bracketed(unnest.arrays());
            alias(" WITH ORDINALITY", unnest.columns());
        } else if (from instanceof From.Sequence sequence) {
            text.add("TABLE(sequence");
            expressions.bracketed(List.of(
                    Build.bigint(sequence.start()), Build.bigint(sequence.stop()), Build.bigint(sequence.step())));
            alias(")", List.of(sequence.column()));
        } else {
            From.Join join = (From.Join) from;
            boolean nested = join.right() instanceof From.Join;
            from(join.left());
            text.add(" " + join.kind() + (nested ? " JOIN (" : " JOIN "));
            from(join.right());
            text.add(nested ? ")" : "");
            expressions.optional(" ON ", join.condition(), "");
        }
    }

    /** No two columns of a statement share a name, so nothing refers to a relation's. */
    private void alias(String before, List<Sql.Name> columns) {
        text.list(before + " t(", columns, ", ", column -> name(column.name()), ")");
    }

    private void name(String name) {
        text.add(Quoting.name(name));
    }

    static String words(Enum<?> keyword) {
        return keyword.name().replace('_', ' ');
    }
}
