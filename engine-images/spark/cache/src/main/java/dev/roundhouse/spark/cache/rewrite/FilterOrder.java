package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.list;

import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Join;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/**
 * A scan skips partitions and files before it tests any row, so a cast or a division never meets their rows. A cache
 * may have those rows anywhere, and so has to test the predicates that skip them first.
 */
final class FilterOrder {
    private FilterOrder() {}

    /** The places of the join's predicates. */
    static List<Integer> of(Join join) {
        return IntStream.range(0, join.predicates().size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        place -> rank(join, join.predicates().get(place))))
                .toList();
    }

    private static int rank(Join join, Expression predicate) {
        if (Expressions.parts(predicate).allMatch(FilterOrder::neverFails)) {
            return 0;
        }
        boolean prunes = predicate.references().nonEmpty()
                && Expressions.references(predicate).allMatch(column -> isPartition(join, column));
        return prunes ? 1 : 2;
    }

    private static boolean neverFails(Expression part) {
        return part instanceof Attribute
                || part instanceof Literal
                || part instanceof BinaryComparison
                || part instanceof In
                || part instanceof IsNull
                || part instanceof IsNotNull
                || part instanceof And
                || part instanceof Or
                || part instanceof Not
                || (part instanceof Cast cast && Cast.canUpCast(cast.child().dataType(), cast.dataType()));
    }

    private static boolean isPartition(Join join, Attribute column) {
        LogicalPlan leaf = join.leaves().get(join.place(column).leaf()).inner();
        if (leaf instanceof LogicalRelation scan && scan.relation() instanceof HadoopFsRelation files) {
            return files.partitionSchema().getFieldIndex(column.name()).isDefined();
        }
        return leaf instanceof HiveTableRelation table
                && list(table.partitionCols()).stream().anyMatch(column::semanticEquals);
    }
}
