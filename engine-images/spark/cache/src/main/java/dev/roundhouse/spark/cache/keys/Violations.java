package dev.roundhouse.spark.cache.keys;

import static dev.roundhouse.spark.cache.model.Scala.seq;
import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;

import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.KeyCheck;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Join;
import dev.roundhouse.spark.cache.plan.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.classic.Dataset;

/**
 * Counts what breaks foreign keys, all in one query. The values on both sides of a key are grouped together, which
 * compares them as the join does, and shuffles no more than each task's distinct values.
 */
record Violations(Analysis analysis, UnaryOperator<LogicalPlan> pin) {
    private static final String REFERRING = "referring";
    private static final String REFERRED = "referred";

    List<KeyCheck> count(List<Link> links) {
        return IntStream.range(0, links.size())
                .mapToObj(number -> counts(links.get(number)).withColumn("link", lit(number)))
                .reduce(Dataset::union)
                .orElseThrow()
                .collectAsList()
                .stream()
                .map(counts -> verdict(links.get(counts.<Integer>getAs("link")).key(), counts))
                .toList();
    }

    /** One row, even of empty tables. */
    private Dataset<Row> counts(Link link) {
        Dataset<Row> referring = values(link, link.from());
        List<Column> value =
                List.of(referring.columns()).stream().map(name -> col(name)).toList();
        Column whole = value.stream().map(Column::isNotNull).reduce(Column::and).orElseThrow();
        return referring
                .withColumn(REFERRING, lit(true))
                .union(values(link, link.to()).withColumn(REFERRING, lit(false)))
                .groupBy(seq(value))
                .agg(
                        count_if(col(REFERRING)).as(REFERRING),
                        count_if(not(col(REFERRING))).as(REFERRED))
                .agg(
                        rows(not(whole)).as("nulls"),
                        rows(whole.and(col(REFERRED).equalTo(0))).as("orphans"),
                        count_if(whole.and(col(REFERRED).gt(1))).as("repeated"));
    }

    private static Column rows(Column condition) {
        return sum(when(condition, col(REFERRING)));
    }

    /** The leaf's side of each predicate, with the casts that give both sides one type. */
    private Dataset<Row> values(Link link, int leaf) {
        Join join = analysis.shape().join();
        List<NamedExpression> sides = new ArrayList<>();
        for (Expression predicate : link.predicates()) {
            EqualTo equal = (EqualTo) predicate;
            Expression side = join.leavesOf(equal.left()).contains(leaf) ? equal.left() : equal.right();
            sides.add(Expressions.alias(side, "value" + sides.size()));
        }
        return Dataset.ofRows(
                analysis.session(),
                pin.apply(new Project(seq(sides), join.leaves().get(leaf).inner())));
    }

    private static KeyCheck verdict(Key key, Row counts) {
        String table = key.table().sql();
        String target = requireNonNull(key.references()).table().sql();
        List<String> faults = new ArrayList<>();
        describe(counts, "nulls", "rows of " + table + " with a NULL in the key", faults);
        describe(counts, "orphans", "rows of " + table + " that match none of " + target, faults);
        describe(counts, "repeated", "values that " + target + " has more than once", faults);
        return new KeyCheck(key, faults.isEmpty() ? null : String.join("; ", faults));
    }

    private static void describe(Row counts, String column, String fault, List<String> faults) {
        Long count = counts.getAs(column);
        if (count != null && count > 0) {
            faults.add(fault + ": " + count);
        }
    }
}
