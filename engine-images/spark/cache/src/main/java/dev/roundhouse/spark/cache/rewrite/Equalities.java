package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Join;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * The columns that have one and the same value in every row of a join, so that any can stand for the others.
 *
 * @param representatives the one that stands for each column that has equals
 */
record Equalities(Map<Join.Place, Join.Place> representatives) {
    private static final Comparator<Join.Place> ORDER =
            Comparator.comparing(Join.Place::leaf).thenComparing(Join.Place::column);

    record Pair(Join.Place left, Join.Place right) {}

    static Equalities of(Join join) {
        Map<Join.Place, Join.Place> representatives = new HashMap<>();
        for (Expression predicate : join.predicates()) {
            pair(join, predicate).ifPresent(pair -> {
                List<Join.Place> merged = List.of(pair.left(), pair.right()).stream()
                        .map(column -> representatives.computeIfAbsent(column, itself -> itself))
                        .sorted(ORDER)
                        .toList();
                representatives.replaceAll((column, old) -> old.equals(merged.get(1)) ? merged.get(0) : old);
            });
        }
        return new Equalities(representatives);
    }

    static Optional<Pair> pair(Join join, Expression predicate) {
        return predicate instanceof EqualTo equal
                        && equal.left() instanceof Attribute left
                        && equal.right() instanceof Attribute right
                        && !left.exprId().equals(right.exprId())
                        && left.dataType().equals(right.dataType())
                        && Expressions.equalMeansSame(left.dataType())
                ? Optional.of(new Pair(join.place(left), join.place(right)))
                : Optional.empty();
    }

    Join.Place representative(Join.Place column) {
        return representatives.getOrDefault(column, column);
    }

    boolean hold(Pair pair) {
        return representative(pair.left()).equals(representative(pair.right()));
    }
}
