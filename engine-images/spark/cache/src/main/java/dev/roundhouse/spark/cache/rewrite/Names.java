package dev.roundhouse.spark.cache.rewrite;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.cache.plan.Expressions;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/** Speaks of an expression by its columns alone: whoever reads EXPLAIN may not be allowed a definition's constants. */
final class Names {
    private Names() {}

    static String of(Expression expression) {
        String columns = Expressions.parts(expression)
                .filter(Attribute.class::isInstance)
                .map(column -> ((Attribute) column).name())
                .distinct()
                .collect(joining(", "));
        return expression instanceof AggregateExpression aggregate
                ? "%s(%s%s)"
                        .formatted(
                                aggregate.aggregateFunction().prettyName(),
                                aggregate.isDistinct() ? "DISTINCT " : "",
                                columns.isEmpty() ? "*" : columns)
                : columns;
    }
}
