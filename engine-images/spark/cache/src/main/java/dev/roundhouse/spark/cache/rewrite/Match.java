package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.seq;

import dev.roundhouse.spark.cache.plan.Aggregation;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Join;
import dev.roundhouse.spark.cache.plan.Leaf;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * A block, computed from a cache. Its expressions have the pattern's stand-ins for the cache's columns.
 *
 * @param groupings those that would serve
 * @param filters on the cache's rows alone
 * @param further the query's leaves that the cache lacks
 * @param predicates those that involve the further leaves
 * @param regroups false if each row of the cache is one of the aggregation's groups
 */
record Match(
        List<Integer> groupings,
        Set<Attribute> columns,
        List<StoredMeasures.Bound> bounds,
        List<Expression> filters,
        List<Leaf> further,
        List<Expression> predicates,
        Optional<Aggregation> aggregation,
        boolean regroups,
        List<NamedExpression> outputs) {
    /**
     * @param scanned the scan's attribute for each stand-in
     * @param inputs the filtered scan, and the further leaves
     */
    LogicalPlan plan(Map<ExprId, Attribute> scanned, List<LogicalPlan> inputs) {
        LogicalPlan rows = Join.plan(inputs, bind(predicates, scanned));
        if (aggregation.isPresent()) {
            List<Alias> keys = bind(aggregation.get().keys(), scanned);
            List<Alias> measures = bind(aggregation.get().measures(), scanned);
            List<Alias> both = new ArrayList<>(keys);
            both.addAll(measures);
            rows = regroups
                    ? new Aggregation(keys, measures, aggregation.get().sets()).over(rows)
                    : new Project(seq(both), rows);
        }
        return new Project(seq(bind(outputs, scanned)), rows);
    }

    /** An alias stays one, and so does an attribute. */
    @SuppressWarnings("unchecked")
    static <T> List<T> bind(List<T> expressions, Map<ExprId, Attribute> scanned) {
        return expressions.stream()
                .map(expression -> (T) Expressions.substitute((Expression) expression, scanned))
                .toList();
    }
}
