package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.plan.Join;
import dev.roundhouse.spark.cache.plan.Leaf;
import dev.roundhouse.spark.cache.plan.Terms;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;

/** A query's join in the terms of a cache's. Caches with the same pairing and equalities share one. */
final class Reading {
    private final Join query;
    private final List<Integer> partners;
    private final Equalities inQuery;
    private final Terms terms;
    private final List<Condition> conditions;
    private final Facts facts;

    Reading(Join query, List<Integer> partners, Equalities inCache) {
        this.query = query;
        this.partners = partners;
        inQuery = Equalities.of(query);
        terms = new Terms(column -> {
            Join.Place place = query.place(column);
            int leaf = partners.indexOf(place.leaf());
            return leaf < 0
                    ? "further " + place
                    : inCache.representative(new Join.Place(leaf, place.column()))
                            .toString();
        });
        conditions = query.predicates().stream()
                .map(predicate -> Condition.of(predicate, terms))
                .toList();
        facts = new Facts(conditions);
    }

    Terms terms() {
        return terms;
    }

    /** One for each of the query's predicates. */
    List<Condition> conditions() {
        return conditions;
    }

    boolean meets(Pattern.Requirement requirement) {
        return requirement
                .pair()
                .map(pair -> inQuery.hold(new Equalities.Pair(partner(pair.left()), partner(pair.right()))))
                .orElseGet(() -> facts.imply(requirement.condition()));
    }

    /** Whether the column is of a leaf that the cache lacks. */
    boolean isFurther(Attribute column) {
        return !partners.contains(query.place(column).leaf());
    }

    List<Leaf> furtherLeaves() {
        return IntStream.range(0, query.leaves().size())
                .filter(leaf -> !partners.contains(leaf))
                .mapToObj(query.leaves()::get)
                .toList();
    }

    private Join.Place partner(Join.Place inCache) {
        return new Join.Place(partners.get(inCache.leaf()), inCache.column());
    }
}
