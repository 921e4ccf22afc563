package dev.roundhouse.spark.offload.aggregates;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.ArrayMax;
import org.apache.spark.sql.catalyst.expressions.ArrayMin;
import org.apache.spark.sql.catalyst.expressions.ArraySize;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;

/** Finds out whether a statement can tell the order of the elements that an aggregate collects. */
final class ArrayUse {
    private static final Set<Class<?>> BLIND =
            Set.of(SortArray.class, Size.class, ArraySize.class, ArrayContains.class, ArrayMin.class, ArrayMax.class);

    private final Expression function;
    private final Set<ExprId> holders = new HashSet<>();

    private ArrayUse(Expression function) {
        this.function = function;
    }

    static boolean ignoresOrder(Expression function, LogicalPlan statement) {
        return !new ArrayUse(function).showsInRows(statement);
    }

    private boolean showsInRows(LogicalPlan plan) {
        return shows(plan) || plan.output().exists(this::isArray);
    }

    private boolean shows(LogicalPlan plan) {
        boolean names = plan instanceof Project || plan instanceof Aggregate || plan instanceof Window;
        boolean keepsIds = names
                || plan instanceof Filter
                || plan instanceof Sort
                || plan instanceof Join
                || plan instanceof SubqueryAlias
                || plan instanceof WithCTE;
        if (plan.children().exists(child -> keepsIds ? shows(child) : showsInRows(child))
                || (plan instanceof Aggregate aggregate
                        && aggregate.groupingExpressions().exists(this::shows))
                || (plan instanceof Window window && window.partitionSpec().exists(this::shows))) {
            return true;
        }
        for (Expression item : asJava(plan.expressions())) {
            if (names && item instanceof NamedExpression named && isArray(item)) {
                holders.add(named.exprId());
            } else if (shows(item)) {
                return true;
            }
        }
        return false;
    }

    private boolean shows(Expression expression) {
        if (isArray(expression)
                || (expression instanceof SubqueryExpression subquery && showsInRows(subquery.plan()))) {
            return true;
        }
        List<Expression> children = asJava(expression.children());
        boolean blind = BLIND.contains(expression.getClass()) && isArray(children.get(0));
        return children.stream().skip(blind ? 1 : 0).anyMatch(this::shows);
    }

    private boolean isArray(Expression expression) {
        if (expression instanceof Alias || expression instanceof WindowExpression) {
            return isArray(expression.children().head());
        } else if (expression instanceof AggregateExpression aggregate) {
            return aggregate.aggregateFunction().semanticEquals(function);
        }
        return expression instanceof NamedExpression column && holders.contains(column.exprId());
    }
}
