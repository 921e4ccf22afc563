package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.plan.Column;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Join;
import dev.roundhouse.spark.cache.plan.Link;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.plan.Terms;
import dev.roundhouse.spark.cache.sources.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** A shape, with all that can be worked out before a query comes. Any thread may use it. */
final class Pattern {
    /** One of its predicates, which a query must have too. */
    record Requirement(
            Expression predicate, Set<Integer> leaves, Optional<Equalities.Pair> pair, Condition condition) {}

    private final Shape shape;
    private final Set<String> tables;
    private final Equalities equalities;
    private final List<Requirement> requirements = new ArrayList<>();
    private final Facts facts;
    private final Map<String, Attribute> keys = new HashMap<>();
    private final Map<String, Attribute> measures = new HashMap<>();

    private final List<Optional<Set<String>>> groupings = new ArrayList<>();

    Pattern(Shape attached) {
        tables = attached.relations().stream()
                .flatMap(relation -> Tables.of(relation).stream())
                .map(Table::id)
                .collect(Collectors.toSet());
        shape = attached.detached();
        Join join = shape.join();
        equalities = Equalities.of(join);
        Terms terms = new Terms(
                column -> equalities.representative(join.place(column)).toString());
        for (Expression predicate : join.predicates()) {
            requirements.add(new Requirement(
                    predicate,
                    join.leavesOf(predicate),
                    Equalities.pair(join, predicate),
                    Condition.of(predicate, terms)));
        }
        facts = new Facts(requirements.stream().map(Requirement::condition).toList());
        // Of two equal keys only the first is read, so a grouping that has only the second must not be.
        Map<String, String> read = new HashMap<>();
        for (Column key : shape.keys()) {
            read.put(
                    key.name(),
                    keys.computeIfAbsent(terms.of(key.expression()), term -> standIn(key))
                            .name());
        }
        for (Set<String> grouping : shape.groupings()) {
            Set<String> names = grouping.stream().map(read::get).collect(Collectors.toSet());
            groupings.add(grouping.containsAll(names) ? Optional.of(names) : Optional.empty());
        }
        shape.measures().forEach(measure -> measures.putIfAbsent(terms.of(measure.expression()), standIn(measure)));
    }

    /** Each scan has attributes of its own, which take its place. */
    private static Attribute standIn(Column column) {
        return Expressions.attribute(column.name(), column.expression().dataType());
    }

    Shape shape() {
        return shape;
    }

    /** By id. */
    Set<String> tables() {
        return tables;
    }

    Equalities equalities() {
        return equalities;
    }

    Facts facts() {
        return facts;
    }

    Optional<Attribute> key(String term) {
        return Optional.ofNullable(keys.get(term));
    }

    Optional<Attribute> measure(String term) {
        return Optional.ofNullable(measures.get(term));
    }

    /** The shape's, but keys that are always equal go by one name. Empty for one that can't be read. */
    List<Optional<Set<String>>> groupings() {
        return groupings;
    }

    /**
     * What is required of a query that lacks some of the leaves. Empty unless joining each of those left every row as it
     * was: by a key that the build found to hold, and with no other predicate on it.
     */
    Optional<List<Requirement>> requirements(Set<Integer> lacking, List<Key> trusted) {
        if (lacking.isEmpty()) {
            return Optional.of(requirements);
        }
        List<Requirement> left = new ArrayList<>(requirements);
        Set<Integer> toGo = new HashSet<>(lacking);
        List<Link> links = shape.links(trusted);
        while (!toGo.isEmpty()) {
            Optional<Link> next = links.stream()
                    .filter(link -> toGo.contains(link.to()) && isAllThatBinds(link, left))
                    .findFirst();
            if (next.isEmpty()) {
                return Optional.empty();
            }
            left.removeIf(
                    requirement -> requirement.leaves().contains(next.get().to()));
            toGo.remove(next.get().to());
        }
        return Optional.of(left);
    }

    private static boolean isAllThatBinds(Link link, List<Requirement> requirements) {
        Set<Expression> binding = new HashSet<>();
        requirements.stream()
                .filter(requirement -> requirement.leaves().contains(link.to()))
                .forEach(requirement -> binding.add(requirement.predicate()));
        return binding.equals(new HashSet<>(link.predicates()));
    }
}
