package dev.roundhouse.spark.offload.plan;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceableAggregate;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.optimizer.DecorrelateInnerQuery;
import org.apache.spark.sql.catalyst.optimizer.OptimizeOneRowRelationSubquery;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Leaves each subquery correlated by one filter at most, which is all that Trino is sure to take. Spark's own rule moves
 * the rest, so the subquery also means what it means on Spark where that is not the standard's meaning.
 */
public final class Decorrelation {
    private Decorrelation() {}

    /** A plan without outer columns, and what joins it to them. */
    private record Flat(LogicalPlan plan, List<Expression> conditions) {}

    public static LogicalPlan apply(LogicalPlan plan) {
        if (!plan.containsPattern(TreePattern.PLAN_EXPRESSION())) {
            return plan;
        }
        if (plan instanceof LateralJoin join
                && join.condition().isEmpty()
                && join.right().plan().exists(Generate.class::isInstance)) {
            // Spark makes a LATERAL VIEW of a lone generator, which needs no join, and forgets that it was a LEFT one.
            if (join.joinType().sql().equals("LEFT OUTER")) {
                throw Untranslatable.operator("LEFT JOIN LATERAL of a generator without ON");
            }
            LogicalPlan inlined = OptimizeOneRowRelationSubquery.apply(join);
            if (!(inlined instanceof LateralJoin)) {
                return apply(inlined);
            }
        }
        if (plan instanceof LateralJoin join && !isPlain(join.right().plan(), false)) {
            Flat flat = flatten(join.right().plan(), join);
            Stream<Expression> own = asJava(join.condition().toList()).stream();
            Option<Expression> on = both(Stream.concat(flat.conditions().stream(), own));
            return apply(new Project(
                    named(asJava(join.output())),
                    new Join(join.left(), flat.plan(), join.joinType(), on, JoinHint.NONE())));
        }
        return plan.mapExpressions(expression -> within(expression, plan)).mapChildren(Decorrelation::apply);
    }

    private static Expression within(Expression expression, LogicalPlan holder) {
        if (!(expression instanceof SubqueryExpression subquery)) {
            return expression.mapChildren(child -> within(child, holder));
        }
        LogicalPlan plan = subquery.plan();
        if (!isPlain(plan, subquery instanceof ScalarSubquery)) {
            Flat flat = flatten(plan, holder);
            Option<Expression> match =
                    both(flat.conditions().stream().map(condition -> outside(condition, holder.inputSet())));
            plan = new Project(
                    named(asJava(flat.plan().output()).subList(0, plan.output().size())),
                    match.isDefined() ? new Filter(match.get(), flat.plan()) : flat.plan());
        }
        return subquery.withNewPlan(apply(plan));
    }

    /** Only the last filter has outer columns, or only a select list that reads no table. */
    private static boolean isPlain(LogicalPlan plan, boolean mayAggregate) {
        if (!SubExprUtils.hasOuterReferences(plan)) {
            return true;
        } else if (plan instanceof Filter filter) {
            return !SubExprUtils.hasOuterReferences(filter.child());
        } else if (plan instanceof Project project && project.child() instanceof OneRowRelation) {
            return true;
        }
        boolean passes = plan instanceof Project
                || plan instanceof SubqueryAlias
                || (mayAggregate
                        && plan instanceof Aggregate aggregate
                        && aggregate.groupingExpressions().isEmpty());
        return passes
                && asJava(plan.expressions()).stream().noneMatch(SubExprUtils::containsOuter)
                && isPlain(plan.children().head(), mayAggregate && !(plan instanceof Aggregate));
    }

    private static Flat flatten(LogicalPlan subquery, LogicalPlan holder) {
        LogicalPlan outer = asJava(holder.children()).stream()
                .reduce((left, right) -> new Join(left, right, Cross$.MODULE$, Option.empty(), JoinHint.NONE()))
                .orElseThrow(() -> Untranslatable.operator("This correlated subquery"));
        LogicalPlan flat;
        Seq<Expression> conditions;
        try {
            // Spark knows what an aggregate such as count_if gives for no rows only once it has replaced it.
            boolean replaces = subquery.exists(node ->
                    node.expressions().exists(item -> item.exists(RuntimeReplaceableAggregate.class::isInstance)));
            var result =
                    DecorrelateInnerQuery.apply(replaces ? ReplaceExpressions.apply(subquery) : subquery, holder, true);
            conditions = result._2();
            flat = DecorrelateInnerQuery.rewriteDomainJoins(outer, result._1(), conditions);
        } catch (Exception | AssertionError e) {
            throw Untranslatable.operator("This correlated subquery");
        }
        return new Flat(flat, asJava(conditions));
    }

    private static Expression outside(Expression condition, AttributeSet outer) {
        return condition instanceof Attribute column && outer.contains(column)
                ? new OuterReference(column)
                : condition.mapChildren(child -> outside(child, outer));
    }

    private static Option<Expression> both(Stream<Expression> conditions) {
        return Option.apply(conditions.reduce(And::new).orElse(null));
    }

    private static Seq<NamedExpression> named(List<Attribute> columns) {
        return asScala(List.<NamedExpression>copyOf(columns)).toList();
    }
}
