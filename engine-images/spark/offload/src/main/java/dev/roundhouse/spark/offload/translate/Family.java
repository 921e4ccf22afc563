package dev.roundhouse.spark.offload.translate;

import dev.roundhouse.spark.offload.sql.Sql;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;

/**
 * Entries that share a heading in the manual. An entry is for exactly one class of Spark's, and not its subclasses.
 *
 * <p>For all values, an entry gives Spark's value, fails where Spark fails, or {@linkplain Scope#giveUp gives up}.
 */
public record Family(String title, List<Entry> entries) {
    public Family(String title) {
        this(title, List.of());
    }

    public <E extends Expression> Family function(Class<E> key, String names, BiFunction<E, Scope, Sql> rule) {
        return add(names, new Entry.OfExpression(key, (node, scope) -> rule.apply(key.cast(node), scope)));
    }

    /** For a function that Spark itself computes as an expression of others. */
    public <E extends Expression & RuntimeReplaceable> Family replaced(Class<E> key, String names) {
        return function(key, names, (node, scope) -> scope.of(node.replacement()));
    }

    /** For an aggregate or a window function. */
    public <E extends Expression> Family aggregate(Class<E> key, String names, Entry.AggregateRule<E> rule) {
        return add(
                names,
                new Entry.OfAggregate(key, (node, scope, aggregator) -> rule.apply(key.cast(node), scope, aggregator)));
    }

    public <P extends LogicalPlan> Family operator(Class<P> key, String names, BiFunction<P, Scope, Relation> rule) {
        return add(names, new Entry.OfOperator(key, (node, scope) -> rule.apply(key.cast(node), scope)));
    }

    /** No two entries may cover the same pair of types. */
    public Family cast(String names, BiPredicate<DataType, DataType> covers, Entry.CastRule rule) {
        return add(names, new Entry.OfCast(covers, rule));
    }

    /** Those of the latest entry. */
    public Family limits(String limits) {
        Entry last = entries.get(entries.size() - 1);
        return with(entries.subList(0, entries.size() - 1), new Entry(last.names(), limits, last.rule()));
    }

    private Family add(String names, Entry.Rule rule) {
        return with(entries, new Entry(names, "", rule));
    }

    private Family with(List<Entry> first, Entry last) {
        return new Family(title, Stream.concat(first.stream(), Stream.of(last)).toList());
    }
}
