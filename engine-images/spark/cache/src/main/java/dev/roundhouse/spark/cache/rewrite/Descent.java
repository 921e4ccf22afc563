package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.plan.Block;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Plans;
import dev.roundhouse.spark.cache.plan.RowOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SetOperation;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/** Walks down a statement's plan and puts caches in place of the largest blocks that they serve. */
final class Descent {
    private final Candidates candidates;
    private final Settings settings;
    private boolean served;

    Descent(Candidates candidates, Settings settings) {
        this.candidates = candidates;
        this.settings = settings;
    }

    /** Empty if no cache serves any part of it. */
    Optional<LogicalPlan> rewrite(LogicalPlan plan) {
        LogicalPlan rewritten = whole(Plans.inlineWith(plan));
        candidates.passOver(() -> "no part of the query has the same subquery, outer join or set operation");
        return served ? Optional.of(rewritten) : Optional.empty();
    }

    private LogicalPlan whole(LogicalPlan plan) {
        return subqueries(visit(plan, plan.outputSet()));
    }

    private LogicalPlan visit(LogicalPlan plan, AttributeSet needed) {
        if (!Plans.isRelational(plan) && !plan.children().isEmpty()) {
            return below(plan, needed, false);
        }
        Optional<Block> block = Block.of(plan);
        return block.or(() -> Block.ungrouped(plan))
                .flatMap(found -> serve(found, list(plan.output()), needed))
                .orElseGet(() -> below(plan, needed, block.isPresent()));
    }

    private Optional<LogicalPlan> serve(Block whole, List<Attribute> output, AttributeSet needed) {
        Block block = whole.select(index -> needed.contains(output.get(index)));
        List<Attribute> columns = output.stream().filter(needed::contains).toList();
        return candidates.choose(block, columns).map(offer -> {
            served = true;
            return padded(offer.plan(leaf -> visit(leaf, block.references())), output, needed);
        });
    }

    /** The operators above expect every column, in its place. The optimizer removes those that nothing reads. */
    private static LogicalPlan padded(LogicalPlan plan, List<Attribute> output, AttributeSet needed) {
        if (output.size() == plan.output().size()) {
            return plan;
        }
        List<NamedExpression> columns = new ArrayList<>();
        for (Attribute column : output) {
            columns.add(needed.contains(column) ? column : blank(column));
        }
        return new Project(seq(columns), plan);
    }

    private static NamedExpression blank(Attribute column) {
        return Expressions.as(new Literal(null, column.dataType()), column.withNullability(true));
    }

    /** A view selects all of its columns, though the query may read few, and a cache may have only those. */
    private static LogicalPlan pruned(LogicalPlan plan, AttributeSet needed) {
        if (!(plan instanceof Project project)) {
            return plan;
        }
        List<NamedExpression> columns = list(project.projectList()).stream()
                .map(column -> needed.contains(column) ? column : blank(column.toAttribute()))
                .toList();
        return new Project(seq(columns), project.child());
    }

    /** @param inBlock whether the operator is part of a block that has been tried */
    private LogicalPlan below(LogicalPlan plan, AttributeSet needed, boolean inBlock) {
        if (plan.children().isEmpty()) {
            return plan;
        }
        Optional<Mismatch> objection = objection(plan);
        if (objection.isPresent()) {
            candidates.passOver(objection.get()::getMessage);
            return plan;
        }
        LogicalPlan pruned = pruned(plan, needed);
        LogicalPlan rewritten = pruned.mapChildren(child -> {
            AttributeSet read = read(pruned, child, needed);
            boolean tried = inBlock
                    && (Block.merges(child)
                            || child.children().isEmpty()
                            || (child instanceof Expand && plan instanceof Aggregate));
            return tried ? below(child, read, true) : visit(child, read);
        });
        return rewritten.children().equals(plan.children()) ? plan : rewritten;
    }

    private static AttributeSet read(LogicalPlan plan, LogicalPlan child, AttributeSet needed) {
        if (plan instanceof Project || plan instanceof Aggregate) {
            return plan.references();
        }
        return Plans.isDistinct(plan)
                        || plan instanceof Union
                        || plan instanceof SetOperation
                        || plan instanceof WithCTE
                ? child.outputSet()
                : needed.$plus$plus(plan.references());
    }

    /** Why the operator could give another answer if its input came from a cache. */
    private Optional<Mismatch> objection(LogicalPlan plan) {
        boolean known = Plans.isRelational(plan)
                || Plans.isReordering(plan)
                || plan instanceof GlobalLimit
                || plan instanceof LocalLimit
                || plan instanceof Offset
                || plan instanceof WithCTE;
        if (!known) {
            return Optional.of(
                    new Mismatch(() -> "the query's " + plan.nodeName() + " may depend on the order of rows"));
        }
        if (!list(plan.expressions()).stream().allMatch(Expression::deterministic)) {
            return Optional.of(new Mismatch(() -> "the query is not deterministic"));
        }
        return Orders.objection(RowOrder.of(plan), () -> "the query's " + RowOrder.cause(plan), settings);
    }

    /** An aggregate's are left alone: one that it groups by must stay the same as its twin among the outputs. */
    private LogicalPlan subqueries(LogicalPlan plan) {
        if (!plan.containsPattern(TreePattern.PLAN_EXPRESSION())) {
            return plan;
        }
        LogicalPlan rewritten = plan.mapChildren(this::subqueries);
        return Plans.isRelational(plan) && !(plan instanceof Aggregate)
                ? rewritten.mapExpressions(this::subqueries)
                : rewritten;
    }

    private Expression subqueries(Expression expression) {
        return expression instanceof SubqueryExpression subquery && !subquery.isCorrelated()
                ? subquery.withNewPlan(whole(subquery.plan()))
                : expression.mapChildren(this::subqueries);
    }
}
