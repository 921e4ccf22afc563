package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import dev.roundhouse.spark.cache.plan.Join;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The part of an inner join that some rows of one table reach by equalities. To leave out tables and predicates can
 * only add rows, so it has each value that those rows lead to in the whole join.
 */
final class Reach {
    private record Step(LogicalPlan rows, int from) {}

    private final List<Expression> predicates;
    /** The start is at place 0, and each later one joins an earlier one. */
    private final List<Step> steps = new ArrayList<>();

    /** The start may lack some of its table's columns. */
    Reach(LogicalPlan start, List<LogicalPlan> others, List<Expression> predicates) {
        this.predicates = predicates;
        steps.add(new Step(start, 0));
        List<LogicalPlan> left = new ArrayList<>(others);
        for (int from = 0; from < steps.size(); from++) {
            LogicalPlan reached = steps.get(from).rows();
            for (Iterator<LogicalPlan> candidates = left.iterator(); candidates.hasNext(); ) {
                LogicalPlan other = candidates.next();
                if (predicates.stream().anyMatch(predicate -> joins(predicate, reached, other))) {
                    steps.add(new Step(other, from));
                    candidates.remove();
                }
            }
        }
    }

    private static boolean joins(Expression predicate, LogicalPlan one, LogicalPlan other) {
        return (predicate instanceof EqualTo || predicate instanceof EqualNullSafe)
                && predicate instanceof BinaryComparison equality
                && ((isOf(equality.left(), one) && isOf(equality.right(), other))
                        || (isOf(equality.left(), other) && isOf(equality.right(), one)));
    }

    private static boolean isOf(Expression side, LogicalPlan rows) {
        return side.references().nonEmpty() && side.references().subsetOf(rows.outputSet());
    }

    boolean determines(Expression expression) {
        return list(expression.references().toSeq()).stream()
                .allMatch(column ->
                        steps.stream().anyMatch(step -> step.rows().outputSet().contains(column)));
    }

    /** With only the tables that are on the way to these. */
    LogicalPlan join(List<Expression> wanted) {
        SortedSet<Integer> needed = new TreeSet<>();
        for (int place = 1; place < steps.size(); place++) {
            AttributeSet columns = steps.get(place).rows().outputSet();
            if (wanted.stream()
                    .anyMatch(expression ->
                            expression.references().intersect(columns).nonEmpty())) {
                for (int on = place; on != 0; on = steps.get(on).from()) {
                    needed.add(on);
                }
            }
        }
        needed.add(0);
        List<LogicalPlan> inputs =
                needed.stream().map(place -> steps.get(place).rows()).toList();
        AttributeSet known = AttributeSet.fromAttributeSets(
                seq(inputs.stream().map(LogicalPlan::outputSet).toList()));
        return Join.plan(
                inputs,
                predicates.stream()
                        .filter(predicate -> predicate.references().subsetOf(known))
                        .toList());
    }
}
