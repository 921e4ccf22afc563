package dev.roundhouse.spark.offload.aggregates;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.translate.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Between;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/**
 * The greatest rank that the filters above a window let through. Trino keeps only the top of each partition if it sees a
 * condition on its own rank, which is a bigint, but not through the cast to Spark's integer.
 */
final class RankLimit {
    private static final int NONE = Integer.MAX_VALUE;

    private final Window window;
    private final ExprId rank;
    private final Statement statement;
    private final Set<Long> followed = new HashSet<>();
    private final List<Integer> atEachUse = new ArrayList<>();

    private RankLimit(Window window, ExprId rank, Statement statement) {
        this.window = window;
        this.rank = rank;
        this.statement = statement;
    }

    static Optional<Integer> of(Window window, ExprId rank, Statement statement) {
        RankLimit search = new RankLimit(window, rank, statement);
        search.visit(statement.plan(), Map.of());
        return search.atEachUse.stream().max(Integer::compare).filter(limit -> limit != NONE);
    }

    /** By identity, so that a window that was swapped with another has no limit. */
    @SuppressWarnings("ReferenceEquality")
    private void visit(LogicalPlan plan, Map<ExprId, Integer> above) {
        if (plan == window) {
            atEachUse.add(above.getOrDefault(rank, NONE));
            return;
        }
        Map<ExprId, Integer> limits = new HashMap<>();
        List<LogicalPlan> inputs = asJava(plan.children());
        if (plan instanceof CTERelationRef reference && statement.uses(reference) == 1 && !reference.recursive()) {
            followed.add(reference.cteId());
            LogicalPlan definition = statement.definition(reference).child();
            inputs = List.of(definition);
            for (int index = 0; index < plan.output().size(); index++) {
                limit(
                        definition.output().apply(index),
                        above.getOrDefault(plan.output().apply(index).exprId(), NONE),
                        limits);
            }
        } else if (plan instanceof CTERelationDef definition && followed.contains(definition.id())) {
            return;
        } else if (plan instanceof Project project) {
            asJava(project.projectList())
                    .forEach(item -> limit(
                            item instanceof Alias alias ? alias.child() : (Expression) item,
                            above.getOrDefault(item.exprId(), NONE),
                            limits));
        } else if (plan instanceof Filter filter) {
            limits.putAll(above);
            addLimits(filter.condition(), limits);
        } else if (plan instanceof SubqueryAlias || plan instanceof View) {
            limits.putAll(above);
        }
        // From the last, so that a WITH query is met at its use before its definition.
        for (int index = inputs.size() - 1; index >= 0; index--) {
            visit(inputs.get(index), limits);
        }
        asJava(plan.subqueries()).forEach(subquery -> visit(subquery, Map.of()));
    }

    private static void addLimits(Expression condition, Map<ExprId, Integer> limits) {
        if (condition instanceof And and) {
            addLimits(and.left(), limits);
            addLimits(and.right(), limits);
        } else if (condition instanceof Between between) {
            limit(between.input(), value(between.upper()), limits);
        } else if (condition instanceof BinaryComparison test) {
            if (!test.symbol().startsWith(">")) {
                limit(test.left(), value(test.right()), limits);
            }
            if (!test.symbol().startsWith("<")) {
                limit(test.right(), value(test.left()), limits);
            }
        }
    }

    private static int value(Expression bound) {
        return bound instanceof Literal literal && literal.value() instanceof Integer number ? number : NONE;
    }

    private static void limit(Expression value, int most, Map<ExprId, Integer> limits) {
        if (value instanceof Attribute column) {
            limits.merge(column.exprId(), most, Math::min);
        }
    }
}
