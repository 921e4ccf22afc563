package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.seq;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.plan.Aggregation;
import dev.roundhouse.spark.cache.plan.Block;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Measure;
import dev.roundhouse.spark.cache.plan.RowOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import scala.Option;

/** Computes a block from the columns of a cache that is known to have its rows. */
record Derivation(Block block, List<Attribute> columns, Pattern pattern, Reading reading, Settings settings) {
    Match from(StoredMeasures.From from) {
        if (block.aggregation().stream()
                .flatMap(wanted -> wanted.keys().stream())
                .anyMatch(key -> Expressions.isCollated(key.dataType()))) {
            Orders.require(RowOrder.VALUES, () -> "grouping by a collated string", settings);
        }
        StoredValues values = new StoredValues(pattern, reading);
        List<Expression> filters = new ArrayList<>();
        List<Expression> predicates = new ArrayList<>();
        for (int i : FilterOrder.of(block.join())) {
            if (!pattern.facts().imply(reading.conditions().get(i))) {
                Expression predicate = block.join().predicates().get(i);
                (Expressions.references(predicate).anyMatch(reading::isFurther) ? predicates : filters)
                        .add(values.of(predicate));
            }
        }

        // Without GROUP BY, a cache has a row even if it counted none, and a query has one even if it finds none.
        boolean global =
                pattern.shape().aggregated() && pattern.shape().groupings().equals(List.of(Set.of()));
        boolean picksOneRow = from == StoredMeasures.From.SAME_GROUPS
                && block.aggregation().orElseThrow().keys().isEmpty()
                && !(global && filters.isEmpty());
        StoredMeasures measures = new StoredMeasures(values, from, settings);
        Optional<Aggregation> aggregation = block.aggregation()
                .map(wanted -> new Aggregation(
                        map(wanted.keys(), from == StoredMeasures.From.ROWS ? values::of : values::compared),
                        map(wanted.measures(), measure -> {
                            AggregateExpression aggregate = (AggregateExpression) measure;
                            return picksOneRow
                                    ? ofAtMostOneRow(measures.of(aggregate), aggregate)
                                    : measures.of(aggregate);
                        }),
                        wanted.sets()));
        List<NamedExpression> outputs = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Expression output = block.outputs().get(i);
            outputs.add(Expressions.as(aggregation.isPresent() ? output : values.of(output), columns.get(i)));
        }

        if (global && from == StoredMeasures.From.FINER_GROUPS) {
            filters.add(new GreaterThan(values.measure(Measure.countOfRows()).orElseThrow(), Expressions.literal(0L)));
        }
        List<Integer> groupings = from == StoredMeasures.From.SAME_GROUPS
                ? sameGroups(aggregation.orElseThrow(), values, filters)
                : groupings(values, grouping -> true);
        Set<Attribute> read = new HashSet<>(values.keys());
        read.addAll(values.measures());
        return new Match(
                groupings,
                read,
                measures.bounds(),
                filters,
                reading.furtherLeaves(),
                predicates,
                aggregation,
                from != StoredMeasures.From.SAME_GROUPS || picksOneRow,
                outputs);
    }

    private static Expression ofAtMostOneRow(Expression value, AggregateExpression wanted) {
        Expression first = new First(value, false).toAggregateExpression();
        Option<Literal> ofNoRows = wanted.aggregateFunction().defaultResult();
        return ofNoRows.isEmpty() ? first : new Coalesce(seq(List.of(first, ofNoRows.get())));
    }

    /** A key that a filter holds to one value splits no group. */
    private List<Integer> sameGroups(Aggregation aggregation, StoredValues values, List<Expression> filters) {
        Set<String> keys = aggregation.keys().stream()
                .map(Alias::child)
                .filter(Attribute.class::isInstance)
                .map(key -> ((Attribute) key).name())
                .collect(toCollection(HashSet::new));
        boolean possible = !keys.isEmpty() || aggregation.keys().isEmpty();
        for (Expression filter : filters) {
            if (filter instanceof EqualTo equal
                    && (equal.left() instanceof Literal || equal.right() instanceof Literal)
                    && Expressions.unwidened(equal.left() instanceof Literal ? equal.right() : equal.left())
                            instanceof Attribute key) {
                keys.add(key.name());
            }
        }
        return groupings(values, grouping -> possible && grouping.equals(keys));
    }

    private List<Integer> groupings(StoredValues values, Predicate<Set<String>> suits) {
        Set<String> needed = values.keys().stream().map(Attribute::name).collect(toSet());
        List<Integer> found = IntStream.range(0, pattern.groupings().size())
                .filter(index -> pattern.groupings()
                        .get(index)
                        .filter(suits.and(keys -> keys.containsAll(needed)))
                        .isPresent())
                .boxed()
                .toList();
        if (found.isEmpty()) {
            throw new Mismatch(() -> "none of its groupings has all of "
                    + needed.stream().sorted().collect(joining(", ")));
        }
        return found;
    }

    private static List<Alias> map(List<Alias> aliases, UnaryOperator<Expression> rewrite) {
        return aliases.stream()
                .map(alias -> (Alias) alias.mapChildren(rewrite::apply))
                .toList();
    }
}
