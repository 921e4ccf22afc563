package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.Option;

/**
 * A GROUP BY over a join.
 *
 * @param measures each holds one aggregate
 */
public record Aggregation(List<Alias> keys, List<Alias> measures, Optional<Sets> sets) {
    /**
     * Grouping sets.
     *
     * @param columns what is grouped by in place of the keys
     * @param rows the columns' values in each set: a key's attribute, or a constant
     */
    public record Sets(List<Attribute> columns, List<List<Expression>> rows) {}

    /** Gives the keys, or the sets' columns, and then the measures. */
    public LogicalPlan over(LogicalPlan input) {
        List<Attribute> carried = list(input.output());
        LogicalPlan keyed = new Project(seq(concat(carried, keys)), input);
        List<Attribute> groups = keys.stream().map(Alias::toAttribute).toList();
        if (sets.isPresent()) {
            groups = sets.get().columns();
            keyed = new Expand(
                    seq(sets.get().rows().stream()
                            .map(row -> seq(Aggregation.<Expression>concat(carried, row)))
                            .toList()),
                    seq(concat(carried, groups)),
                    keyed);
        }
        return new Aggregate(
                seq(groups), seq(Aggregation.<NamedExpression>concat(groups, measures)), keyed, Option.empty());
    }

    private static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
