package dev.roundhouse.spark.offload.translate;

import dev.roundhouse.spark.offload.sql.Sql;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;

/**
 * One item of the allow-list, and one row of the manual's table.
 *
 * @param names as a user would write them, in Markdown
 * @param limits when it is left to Spark after all, as sentences. Empty if never
 */
public record Entry(String names, String limits, Rule rule) {
    public sealed interface Rule {}

    public record OfExpression(Class<?> key, BiFunction<Expression, Scope, Sql> translate) implements Rule {}

    public record OfAggregate(Class<?> key, AggregateRule<Expression> translate) implements Rule {}

    public record OfOperator(Class<?> key, BiFunction<LogicalPlan, Scope, Relation> translate) implements Rule {}

    public record OfCast(BiPredicate<DataType, DataType> covers, CastRule translate) implements Rule {}

    @FunctionalInterface
    public interface AggregateRule<E> {
        /** The scope is that of the rows that are aggregated. */
        Sql apply(E function, Scope scope, Aggregator aggregator);
    }

    @FunctionalInterface
    public interface CastRule {
        Sql apply(Sql value, Conversion conversion, Scope scope);
    }
}
