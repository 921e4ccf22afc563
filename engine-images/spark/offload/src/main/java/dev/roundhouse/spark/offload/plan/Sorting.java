package dev.roundhouse.spark.offload.plan;

import com.google.errorprone.annotations.CompileTimeConstant;
import dev.roundhouse.spark.offload.sql.Query;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Ordering;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.OptionalLong;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Sort;

final class Sorting {
    private static final String UNORDERED =
            "Without `ORDER BY`, when it cuts a join, an aggregate or a long `range` that reads no table,"
                    + " or is read twice: through `WITH`, or by a correlated subquery.";

    static final Family FAMILY = new Family("Order and limits")
            .operator(Sort.class, "`ORDER BY`", Sorting::sort)
            .limits("`SORT BY` and `CLUSTER BY`.")
            .operator(GlobalLimit.class, "`LIMIT`", Sorting::limit)
            .limits(UNORDERED)
            .operator(
                    Offset.class,
                    "`OFFSET`",
                    (plan, scope) -> cut(plan, OptionalLong.empty(), plan.offsetExpr(), scope))
            .limits(UNORDERED);

    private Sorting() {}

    static Untranslatable onlyOnSpark(@CompileTimeConstant String what) {
        return new Untranslatable(
                Untranslatable.Kind.ORDER, what, what + " depends on the order in which Spark has the rows.");
    }

    private static Relation sort(Sort sort, Scope scope) {
        if (!sort.global()) {
            throw onlyOnSpark("SORT BY");
        }
        Relation input = scope.relation(sort.child());
        return input.ordered(new Ordering(Keys.sorted(sort.order(), scope.over(input)), true).then(input.ordering()));
    }

    private static Relation limit(GlobalLimit limit, Scope scope) {
        LogicalPlan child = limit.child() instanceof LocalLimit local ? local.child() : limit.child();
        return cut(child, OptionalLong.of(count(limit.limitExpr(), scope)), limit.limitExpr(), scope);
    }

    private static Relation cut(LogicalPlan plan, OptionalLong limit, Expression written, Scope scope) {
        long offset = plan instanceof Offset skip ? count(skip.offsetExpr(), scope) : 0;
        LogicalPlan child = plan instanceof Offset skip ? skip.child() : plan;
        Relation input = scope.relation(child);
        boolean allOrNone =
                offset == 0 && (limit.orElse(1) == 0 || InlineData.hasAtMost(limit.orElse(Long.MAX_VALUE), child));
        boolean inline = InlineData.isAllOf(child, scope);
        if (!allOrNone && inline && input.ordering().keys().isEmpty()) {
            throw onlyOnSpark("LIMIT without ORDER BY");
        }
        // Each copy would keep rows of its own choice.
        if (!allOrNone
                && !inline
                && !input.ordering().asked()
                && !scope.statement().noteCut(written)) {
            throw onlyOnSpark("A LIMIT without ORDER BY that is read twice");
        }
        return input.enclosed(
                scope, select -> new Query.Sorted(select, input.ordering().keys(), offset, limit));
    }

    private static long count(Expression count, Scope scope) {
        return ((Number) scope.constant(count, count).orElseThrow()).longValue();
    }
}
