package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.SQLFunctionNode;
import org.apache.spark.sql.catalyst.expressions.PipeOperator;
import org.apache.spark.sql.catalyst.optimizer.InlineCTE;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Deduplicate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Except;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Intersect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RebalancePartitions;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import scala.runtime.BoxedUnit;

/** The kinds of operator that the cache knows. */
public final class Plans {
    private static final Set<Class<?>> RELATIONAL = Set.of(
            Project.class,
            Filter.class,
            org.apache.spark.sql.catalyst.plans.logical.Join.class,
            Aggregate.class,
            Expand.class,
            Union.class,
            Intersect.class,
            Except.class,
            Window.class,
            Generate.class);

    private Plans() {}

    /** It only names its child, or says how to run it. */
    public static boolean isLabel(LogicalPlan plan) {
        return plan instanceof SubqueryAlias
                || plan instanceof View
                || plan instanceof ResolvedHint
                || plan instanceof PipeOperator
                || plan instanceof SQLFunctionNode;
    }

    /** It gives its child's rows in another order. */
    public static boolean isReordering(LogicalPlan plan) {
        return plan instanceof Sort || plan instanceof RepartitionOperation || plan instanceof RebalancePartitions;
    }

    /** Its rows follow from those of its children, if its expressions are {@linkplain RowOrder blind to order}. */
    public static boolean isRelational(LogicalPlan plan) {
        return RELATIONAL.contains(plan.getClass()) || isDistinct(plan) || isLabel(plan);
    }

    /** SQL's DISTINCT, or a DataFrame's. */
    public static boolean isDistinct(LogicalPlan plan) {
        return plan instanceof Distinct
                || (plan instanceof Deduplicate && plan.outputSet().subsetOf(plan.references()));
    }

    /** Every operator, those of subqueries too. */
    public static List<LogicalPlan> nodes(LogicalPlan plan) {
        List<LogicalPlan> nodes = new ArrayList<>();
        plan.foreachWithSubqueries(node -> {
            nodes.add(node);
            return BoxedUnit.UNIT;
        });
        return nodes;
    }

    public static List<LogicalPlan> relations(LogicalPlan plan) {
        return nodes(plan).stream()
                .filter(node -> list(node.children()).isEmpty())
                .toList();
    }

    /** Puts the bodies of WITH where they are used, as the optimizer would. */
    public static LogicalPlan inlineWith(LogicalPlan plan) {
        return new InlineCTE(false, false).apply(plan);
    }
}
