package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.optional;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;

/** Merges a tree of projections, filters and inner joins into one {@link Join}. */
final class Flattener {
    private final List<Leaf> leaves = new ArrayList<>();
    private final List<Expression> predicates = new ArrayList<>();
    private final Inliner outputs;

    Flattener(LogicalPlan plan) {
        outputs = new Inliner(visit(plan));
    }

    Join join() {
        return new Join(leaves, predicates);
    }

    /** Turns an expression over the plan's output into one over the leaves'. */
    Expression inline(Expression expression) {
        return outputs.inline(expression);
    }

    static boolean merges(LogicalPlan plan) {
        return Plans.isLabel(plan)
                || ((plan instanceof Project
                                || plan instanceof Filter
                                || (plan instanceof org.apache.spark.sql.catalyst.plans.logical.Join join
                                        && join.joinType() instanceof InnerLike))
                        && canMove(plan));
    }

    /** Whether its expressions give the same wherever they are computed. */
    static boolean canMove(LogicalPlan plan) {
        return list(plan.expressions()).stream()
                .allMatch(expression -> expression.deterministic() && !Expressions.isCorrelated(expression));
    }

    /** Gives what the plan's computed columns stand for. */
    private Map<ExprId, Expression> visit(LogicalPlan plan) {
        if (!merges(plan)) {
            leaves.add(Leaf.of(plan));
            return Map.of();
        }
        int first = leaves.size();
        Map<ExprId, Expression> below = new HashMap<>();
        list(plan.children()).forEach(child -> below.putAll(visit(child)));
        Inliner inliner = new Inliner(below);
        if (plan instanceof Project project) {
            Map<ExprId, Expression> columns = new HashMap<>();
            for (NamedExpression column : list(project.projectList())) {
                columns.put(column.exprId(), inliner.inline((Expression) column));
            }
            return columns;
        }
        if (plan instanceof Filter filter) {
            add(inliner.inline(filter.condition()));
        } else if (plan instanceof org.apache.spark.sql.catalyst.plans.logical.Join join) {
            optional(join.condition()).map(inliner::inline).ifPresent(this::add);
        } else if (plan instanceof ResolvedHint hint && leaves.size() == first + 1) {
            leaves.set(first, leaves.get(first).hinted(hint.hints()));
        }
        return below;
    }

    private void add(Expression condition) {
        Expressions.conjuncts(condition).stream()
                .filter(predicate -> !predicate.equals(Literal.TrueLiteral()))
                .forEach(predicate -> {
                    if (predicate instanceof Or) {
                        predicates.addAll(equalities(predicate));
                    }
                    predicates.add(predicate);
                });
    }

    /** Those between columns that hold wherever the predicate does. Each side of an OR may repeat a join's condition. */
    private static List<Expression> equalities(Expression predicate) {
        if (predicate instanceof Or or) {
            List<Expression> right = equalities(or.right());
            return equalities(or.left()).stream()
                    .filter(equality -> right.stream().anyMatch(equality::semanticEquals))
                    .toList();
        }
        return Expressions.conjuncts(predicate).stream()
                .filter(part -> part instanceof EqualTo equal
                        && Expressions.unwidened(equal.left()) instanceof Attribute
                        && Expressions.unwidened(equal.right()) instanceof Attribute)
                .toList();
    }
}
