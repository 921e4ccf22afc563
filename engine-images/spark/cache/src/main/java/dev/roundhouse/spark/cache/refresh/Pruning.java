package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Scala.list;

import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.sources.Conditions;
import dev.roundhouse.spark.cache.sources.Region.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.IntegralType;

/**
 * Adds ranges of plain columns to a condition, which keep its meaning and let scans skip files. No scan can use {@code
 * year(day) = 2020}, nor a condition on a dimension, but Spark carries a range of the dimension's key across the join.
 */
record Pruning(Queries queries, Shape shape) {
    /** @param changed places among the join's leaves. The keys of those tables are not measured, as they may be large */
    Expression tightened(Expression condition, List<Expression> partitioning, Set<Integer> changed) {
        for (int place = 0; place < shape.join().leaves().size(); place++) {
            LogicalPlan leaf = shape.join().leaves().get(place).inner();
            if (condition.references().subsetOf(leaf.outputSet())) {
                boolean dimension = !changed.isEmpty() && !changed.contains(place);
                List<Attribute> columns = list(leaf.output()).stream()
                        .filter(column ->
                                column.dataType() instanceof IntegralType || column.dataType() instanceof DatetimeType)
                        .filter(column -> isArgument(column, partitioning) || (dimension && isJoinKey(column)))
                        .toList();
                return columns.isEmpty() ? condition : withRanges(condition, leaf, columns);
            }
        }
        return condition;
    }

    private static boolean isArgument(Attribute column, List<Expression> partitioning) {
        return partitioning.stream()
                .anyMatch(expression -> !(expression instanceof Attribute)
                        && expression.references().contains(column));
    }

    private boolean isJoinKey(Attribute column) {
        return shape.join().predicates().stream()
                .anyMatch(predicate -> predicate instanceof EqualTo
                        && predicate.references().size() == 2
                        && predicate.references().contains(column));
    }

    private Expression withRanges(Expression condition, LogicalPlan leaf, List<Attribute> columns) {
        List<Expression> measures = new ArrayList<>();
        for (Attribute column : columns) {
            measures.add(new Min(column).toAggregateExpression());
            measures.add(new Max(column).toAggregateExpression());
            measures.add(new Max(new IsNull(column)).toAggregateExpression());
        }
        InternalRow found = queries.aggregate(measures, new Filter(condition, leaf));
        List<Expression> conditions = new ArrayList<>(List.of(condition));
        for (int i = 0; i < columns.size(); i++) {
            DataType type = columns.get(i).dataType();
            boolean nulls = !found.isNullAt(3 * i + 2) && found.getBoolean(3 * i + 2);
            conditions.add(
                    new Span(found.get(3 * i, type), found.get(3 * i + 1, type), nulls).contains(columns.get(i)));
        }
        return Conditions.all(conditions);
    }
}
