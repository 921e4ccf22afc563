package dev.roundhouse.spark.offload.sql;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes expressions, with few brackets: Trino's parser reads ahead to the end of each, and remembers what it saw. */
record ExpressionWriter(Text text, Consumer<Query> queries) {
    void write(Sql sql) {
        if (sql instanceof Sql.Name name) {
            text.add(Quoting.name(name.name()));
        } else if (sql instanceof Sql.Literal literal) {
            text.add(Quoting.literal(literal));
        } else if (sql instanceof Sql.Call call) {
            text.add(call.function().equals("ROW") && call.arguments().size() > 1 ? "" : call.function());
            bracketed(call.arguments());
        } else if (sql instanceof Sql.Unary unary) {
            boolean follows = Binding.of(unary) == Binding.TEST;
            text.add(follows ? "" : unary.operator().symbol() + " ");
            operand(unary.operand(), Binding.of(unary));
            text.add(follows ? " " + unary.operator().symbol() : "");
        } else if (sql instanceof Sql.Infix infix) {
            String symbol = " " + infix.operator().symbol() + " ";
            text.list("", infix.operands(), symbol, operand -> operand(operand, Binding.of(infix)), "");
        } else if (sql instanceof Sql.Cast cast) {
            optional(
                    cast.orNull() ? "TRY_CAST(" : "CAST(",
                    cast.value(),
                    " AS " + cast.type().sql() + ")");
        } else if (sql instanceof Sql.Case choice) {
            text.list("CASE ", choice.whens(), " ", this::when, "");
            boolean implied = choice.otherwise().equals(Build.nothing(choice.type()));
            optional(" ELSE ", implied ? null : choice.otherwise(), "");
            text.add(" END");
        } else if (sql instanceof Sql.Subscript subscript) {
            operand(subscript.base(), Binding.SIGN);
            optional("[", subscript.index(), "]");
        } else if (sql instanceof Sql.ArrayOf array) {
            text.list("ARRAY[", array.elements(), ", ", this::write, "]");
        } else if (sql instanceof Sql.Lambda lambda) {
            bracketed(lambda.parameters());
            optional(" -> ", lambda.body(), "");
        } else if (sql instanceof Sql.Subquery subquery) {
            query("(", subquery.query(), ")");
        } else if (sql instanceof Sql.Aggregate aggregate) {
            text.add(aggregate.call().function() + (aggregate.distinct() ? "(DISTINCT " : "("));
            text.clause("", aggregate.call().arguments(), this::write);
            text.add(")");
            optional(" FILTER (WHERE ", aggregate.filter(), ")");
        } else if (sql instanceof Sql.Over over) {
            over(over);
        } else {
            condition((Sql.Condition) sql);
        }
    }

    private void operand(Sql operand, Binding around) {
        boolean tighter = Binding.of(operand).compareTo(around) > 0;
        optional(tighter ? "" : "(", operand, tighter ? "" : ")");
    }

    private void condition(Sql.Condition condition) {
        if (condition instanceof Sql.In in) {
            operand(in.value(), Binding.TEST);
            text.add(" IN ");
            bracketed(in.items());
        } else if (condition instanceof Sql.Like like) {
            text.list(
                    "",
                    List.of(like.value(), like.pattern()),
                    " LIKE ",
                    part -> operand(part, Binding.TEST),
                    " ESCAPE ");
            operand(like.escape(), Binding.TEST);
        } else if (condition instanceof Sql.InQuery in) {
            operand(in.value(), Binding.TEST);
            query(" IN (", in.query(), ")");
        } else {
            query("EXISTS (", ((Sql.Exists) condition).query(), ")");
        }
    }

    private void when(Sql.When when) {
        optional("WHEN ", when.condition(), " THEN ");
        write(when.result());
    }

    private void over(Sql.Over over) {
        write(over.call());
        text.add(over.ignoreNulls() ? " IGNORE NULLS OVER (" : " OVER (");
        text.clause("PARTITION BY ", over.partition(), this::write);
        order(over.order());
        Frame frame = over.frame();
        if (frame != null) {
            text.list(" " + frame.unit() + " BETWEEN ", List.of(frame.start(), frame.end()), " AND ", this::bound, "");
        }
        text.add(")");
    }

    private void bound(Frame.Bound bound) {
        optional("", bound.offset(), " ");
        text.add(SqlWriter.words(bound.kind()));
    }

    private void query(String before, Query query, String after) {
        text.add(before);
        queries.accept(query);
        text.add(after);
    }

    void order(List<SortKey> keys) {
        text.clause(" ORDER BY ", keys, key -> {
            write(key.value());
            text.add((key.ascending() ? " ASC" : " DESC") + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
        });
    }

    void bracketed(List<? extends Sql> items) {
        text.list("(", items, ", ", this::write, ")");
    }

    void optional(String before, @Nullable Sql sql, String after) {
        if (sql != null) {
            text.add(before);
            write(sql);
            text.add(after);
        }
    }
}
