package dev.roundhouse.spark.cache.plan;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/** Those rows of the leaves' product for which all predicates hold. */
public final class Join {
    /** A column, by its leaf's place in the join and its name in that leaf. */
    public record Place(int leaf, String column) {
        @Override
        public String toString() {
            return leaf + "." + column;
        }
    }

    private final List<Leaf> leaves;
    private final List<Expression> predicates;
    private final Map<ExprId, Place> places = new HashMap<>();

    Join(List<Leaf> leaves, List<Expression> predicates) {
        this.leaves = List.copyOf(leaves);
        for (int leaf = 0; leaf < leaves.size(); leaf++) {
            int ordinal = 0;
            for (Attribute column : leaves.get(leaf).output()) {
                places.put(column.exprId(), new Place(leaf, leaves.get(leaf).column(column, ordinal++)));
            }
        }
        // Spark tests each table's own conditions first, and one of them may be what keeps a later one from failing.
        this.predicates = predicates.stream()
                .sorted(Comparator.comparing(predicate -> leavesOf(predicate).size()))
                .toList();
    }

    public List<Leaf> leaves() {
        return leaves;
    }

    public List<Expression> predicates() {
        return predicates;
    }

    public Place place(Attribute column) {
        return requireNonNull(places.get(column.exprId()), column.name());
    }

    public Set<Integer> leavesOf(Expression expression) {
        return Expressions.references(expression)
                .map(column -> place(column).leaf())
                .collect(Collectors.toSet());
    }

    /** False if two leaves give a column under one id, so that nobody could tell which is meant. */
    boolean hasDistinctColumns() {
        return places.size()
                == leaves.stream()
                        .mapToInt(leaf -> leaf.plan().outputSet().size())
                        .sum();
    }

    public LogicalPlan plan() {
        return plan(leaves.stream().map(Leaf::plan).toList(), predicates);
    }

    /** Leaves it to Spark's optimizer to order the inputs and place the predicates. */
    public static LogicalPlan plan(List<LogicalPlan> inputs, List<Expression> predicates) {
        JoinType type = SQLConf.get().crossJoinEnabled() ? Inner$.MODULE$ : Cross$.MODULE$;
        LogicalPlan product = inputs.stream()
                .reduce((left, right) -> new org.apache.spark.sql.catalyst.plans.logical.Join(
                        left, right, type, Option.empty(), JoinHint.NONE()))
                .orElseThrow();
        return predicates.isEmpty() ? product : new Filter(Expressions.and(predicates), product);
    }
}
