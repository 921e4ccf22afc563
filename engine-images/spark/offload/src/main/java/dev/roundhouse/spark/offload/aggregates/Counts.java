package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.all;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.when;

import com.google.errorprone.annotations.CompileTimeConstant;
import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Comparison;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceableAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitAndAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitOrAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitXorAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BoolAnd;
import org.apache.spark.sql.catalyst.expressions.aggregate.BoolOr;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.CountIf;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrCount;

/** Aggregates that neither round nor depend on the order of rows. */
final class Counts {
    static final Family FAMILY = new Family("Counts and bits")
            .aggregate(Count.class, "`count`", Counts::count)
            .aggregate(
                    CountIf.class,
                    "`count_if`",
                    (node, scope, group) -> count(when(scope.of(node.child()), Build.TRUE), group))
            .aggregate(RegrCount.class, "`regr_count`", Counts::replaced)
            .aggregate(BoolAnd.class, "`bool_and`, `every`", Counts::replaced)
            .aggregate(BoolOr.class, "`bool_or`, `any`, `some`", Counts::replaced)
            .aggregate(
                    BitAndAgg.class,
                    "`bit_and`",
                    (node, scope, group) -> bits("bitwise_and_agg", scope.of(node.child()), group))
            .aggregate(
                    BitOrAgg.class,
                    "`bit_or`",
                    (node, scope, group) -> bits("bitwise_or_agg", scope.of(node.child()), group))
            .aggregate(
                    BitXorAgg.class,
                    "`bit_xor`",
                    (node, scope, group) -> bits("bitwise_xor_agg", scope.of(node.child()), group));

    private Counts() {}

    /** For an aggregate that Spark itself computes as another. */
    static Sql replaced(RuntimeReplaceableAggregate node, Scope scope, Aggregator group) {
        return scope.aggregate(node.replacement(), group);
    }

    static Sql count(Sql value, Aggregator group) {
        return group.column(call("count", Type.BIGINT, value));
    }

    private static Sql count(Count count, Scope scope, Aggregator group) {
        if (!group.distinct() && !count.children().exists(Expression::nullable)) {
            return group.column(call("count", Type.BIGINT));
        }
        List<Sql> values = scope.of(count.children());
        if (values.size() == 1) {
            return count(values.get(0), group);
        }
        List<Sql> columns = values.stream().map(group::input).toList();
        Sql counted = group.distinct()
                ? row(columns.stream().map(Comparison::identity).toList())
                : Build.TRUE;
        return count(when(all(columns.stream().map(Sql::isNotNull).toList()), counted), group);
    }

    private static Sql bits(@CompileTimeConstant String function, Sql value, Aggregator group) {
        return group.column(call(function, Type.BIGINT, value.cast(Type.BIGINT)))
                .cast(value.type());
    }
}
