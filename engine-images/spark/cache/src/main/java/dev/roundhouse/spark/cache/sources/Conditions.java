package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.seq;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.jspecify.annotations.Nullable;

/** Conditions of many terms, as trees too shallow to overflow Catalyst's stack. */
public final class Conditions {
    private Conditions() {}

    public static Expression all(List<? extends Expression> terms) {
        return terms.isEmpty() ? Literal.TrueLiteral() : balanced(terms, And::new);
    }

    public static Expression any(List<? extends Expression> terms) {
        return terms.isEmpty() ? Literal.FalseLiteral() : balanced(terms, Or::new);
    }

    /** Unlike IN, it holds for a NULL among the values. */
    public static Expression in(Expression column, Collection<? extends @Nullable Object> values) {
        List<Expression> literals = values.stream()
                .filter(Objects::nonNull)
                .<Expression>map(value -> new Literal(value, column.dataType()))
                .toList();
        List<Expression> terms = new ArrayList<>();
        if (!literals.isEmpty()) {
            terms.add(new In(column, seq(literals)));
        }
        if (literals.size() < values.size()) {
            terms.add(new IsNull(column));
        }
        return any(terms);
    }

    private static Expression balanced(List<? extends Expression> terms, BinaryOperator<Expression> operator) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.get(0)
                : operator.apply(
                        balanced(terms.subList(0, half), operator),
                        balanced(terms.subList(half, terms.size()), operator));
    }
}
