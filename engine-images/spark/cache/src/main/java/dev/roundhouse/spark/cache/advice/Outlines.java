package dev.roundhouse.spark.cache.advice;

import static dev.roundhouse.spark.cache.model.Scala.list;

import dev.roundhouse.spark.cache.advice.Outline.Condition;
import dev.roundhouse.spark.cache.advice.Outline.From;
import dev.roundhouse.spark.cache.advice.Outline.Source;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.plan.Block;
import dev.roundhouse.spark.cache.plan.Blocks;
import dev.roundhouse.spark.cache.plan.Leaf;
import dev.roundhouse.spark.cache.plan.Plans;
import dev.roundhouse.spark.cache.plan.RowOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/** Finds the aggregates and inner joins of a statement that read tables directly. */
final class Outlines {
    private static final int MAX_CHARACTERS = 16_000;

    private final Terms terms = new Terms();
    private final List<Source> sources = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final List<Expression> filters = new ArrayList<>();

    private Outlines() {}

    static List<Outline> within(LogicalPlan statement) {
        LogicalPlan plan = Plans.inlineWith(statement);
        Stream<LogicalPlan> subqueries = list(plan.subqueriesAll()).stream()
                .filter(subquery -> !subquery.containsPattern(TreePattern.OUTER_REFERENCE()));
        return Stream.concat(Stream.of(plan), subqueries)
                .flatMap(query -> Blocks.within(query).stream())
                .flatMap(block -> new Outlines().of(block).stream())
                .filter(outline -> outline.toString().length() <= MAX_CHARACTERS)
                .toList();
    }

    private Optional<Outline> of(Block block) {
        List<Leaf> leaves = block.join().leaves();
        if (leaves.stream().anyMatch(leaf -> leaf.table().isEmpty())) {
            return Optional.empty();
        }
        Names aliases = new Names();
        for (Leaf leaf : leaves.stream().sorted(Comparator.comparing(Leaf::id)).toList()) {
            Table table = leaf.table().orElseThrow();
            Source source = new Source(table, aliases.next(shortName(table)));
            sources.add(source);
            terms.add(leaf.plan(), source.alias());
        }
        block.join().predicates().forEach(this::classify);
        if (!isConnected() || (sources.size() == 1 && block.aggregation().isEmpty())) {
            return Optional.empty();
        }
        if (block.aggregation().isEmpty()) {
            return Optional.of(outline(false, List.of(), List.of(), block.outputs()));
        }
        List<Expression> keys = children(block.aggregation().get().keys());
        List<Expression> measures = children(block.aggregation().get().measures());
        List<Expression> read = Stream.concat(keys.stream(), measures.stream()).toList();
        if (measures.stream().allMatch(measure -> terms.isKept(measure, true))) {
            return Optional.of(outline(true, keys, measures, read));
        }
        // Without its measures, nobody could tell later that no cache would serve it.
        return measures.stream().allMatch(Outlines::isBlindToOrder)
                ? Optional.of(outline(false, List.of(), List.of(), read))
                : Optional.empty();
    }

    private static boolean isBlindToOrder(Expression measure) {
        return RowOrder.of(((AggregateExpression) measure).aggregateFunction()) == RowOrder.NOTHING;
    }

    private Outline outline(
            boolean aggregated, List<Expression> keys, List<Expression> measures, List<? extends Expression> read) {
        List<Condition> joins = conditions.stream()
                .distinct()
                .sorted(Comparator.comparing(Condition::sql))
                .toList();
        return new Outline(
                new From(List.copyOf(sources), joins),
                terms.of(filters.stream().flatMap(terms::tested)),
                aggregated,
                terms.of(keys.stream().flatMap(terms::grouped)),
                terms.of(measures.stream()),
                terms.of(Stream.concat(read.stream(), filters.stream()).flatMap(terms::columnsOf)));
    }

    private void classify(Expression predicate) {
        List<Expression> sides = list(predicate.children());
        List<String> aliases = terms.aliasesOf(predicate);
        if ((predicate instanceof EqualTo || predicate instanceof EqualNullSafe)
                && terms.isKept(predicate, false)
                && aliases.size() == 2
                && sides.stream().allMatch(side -> terms.aliasesOf(side).size() == 1)) {
            List<String> sql = sides.stream().map(terms::sql).sorted().toList();
            conditions.add(new Condition(String.join(predicate instanceof EqualTo ? " = " : " <=> ", sql), aliases));
        } else {
            filters.add(predicate);
        }
    }

    /** Or else a cache without the query's filters would hold a cross product. */
    private boolean isConnected() {
        Set<String> reached = new HashSet<>(Set.of(sources.get(0).alias()));
        for (int round = 1; round < sources.size(); round++) {
            conditions.stream()
                    .map(Condition::aliases)
                    .filter(aliases -> !Collections.disjoint(aliases, reached))
                    .forEach(reached::addAll);
        }
        return reached.size() == sources.size();
    }

    private static List<Expression> children(List<Alias> aliases) {
        return aliases.stream().map(Alias::child).toList();
    }

    private static String shortName(Table table) {
        String last = table.id().substring(table.id().lastIndexOf('.') + 1);
        return last.matches("\\w{1,60}") ? last : "source";
    }
}
