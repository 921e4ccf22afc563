package dev.roundhouse.spark.offload.plan;

import static dev.roundhouse.spark.offload.sql.Build.TRUE;

import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.From.JoinKind;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Ordering;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LateralJoin;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

final class Joins {
    private static final String UNLINKED =
            "An outer join that does not compare its sides, in a statement with an aggregate.";

    static final Family FAMILY = new Family("Joins")
            .operator(
                    Join.class,
                    "Inner, cross, outer, semi and anti joins, with `ON`, `USING` or `NATURAL`",
                    Joins::join)
            .limits(UNLINKED)
            .operator(LateralJoin.class, "`LATERAL` subqueries", Joins::lateral)
            .limits("A `LEFT JOIN` without `ON` to a generator such as `explode`. " + UNLINKED);

    private Joins() {}

    /** Trino takes few subqueries in ON, so a test that needs only one side becomes a column of that side. */
    private record Side(LogicalPlan plan, Map<ExprId, Expression> tests) {
        Expression takeSubqueries(Expression condition) {
            if (condition instanceof And || condition instanceof Or) {
                return condition.mapChildren(this::takeSubqueries);
            }
            if (!SubqueryExpression.hasSubquery(condition)
                    || !condition.references().subsetOf(plan.outputSet())) {
                return condition;
            }
            Attribute column =
                    DataTypeUtils.toAttribute(DataTypes.createStructField("test", DataTypes.BooleanType, true));
            tests.put(column.exprId(), condition);
            return column;
        }

        Relation relation(Scope scope) {
            Relation input = scope.relation(plan);
            Map<ExprId, Sql> columns = new LinkedHashMap<>();
            tests.forEach((id, test) -> columns.put(id, Subqueries.on(test, scope.over(input))));
            return input.plusColumns(columns).named(scope);
        }
    }

    private static Relation join(Join join, Scope scope) {
        Side first = new Side(join.left(), new LinkedHashMap<>());
        Side second = new Side(join.right(), new LinkedHashMap<>());
        Option<Expression> on =
                join.condition().map(condition -> second.takeSubqueries(first.takeSubqueries(condition)));
        Relation left = first.relation(scope);
        Relation right = second.relation(scope);
        String kind = join.joinType().sql();
        if (kind.equals("LEFT SEMI") || kind.equals("LEFT ANTI")) {
            Sql matches = condition(on, scope.over(left).over(right));
            Sql exists = new Sql.Exists(right.filtered(matches).select(List.of()));
            return left.filtered(kind.equals("LEFT SEMI") ? exists : exists.not());
        }
        requireLink(join.joinType(), on, left, right, scope);
        return joined(left.unfiltered(scope), right.unfiltered(scope), join.joinType(), on, scope);
    }

    private static Relation lateral(LateralJoin join, Scope scope) {
        Relation left = scope.relation(join.left()).unfiltered(scope);
        Relation inner = scope.over(left).inner().relation(join.right().plan()).enclosed(scope, select -> select);
        From.Derived derived = (From.Derived) inner.from();
        Relation right = new Relation(
                new From.Derived(derived.query(), derived.columns(), true), TRUE, inner.columns(), Ordering.NONE);
        if (!join.right().isCorrelated()) {
            requireLink(join.joinType(), join.condition(), left, right, scope);
        }
        Relation joined = joined(left, right, join.joinType(), join.condition(), scope);
        // Spark makes a select list of a subquery that reads no table, which keeps the order.
        return left.ordering().asked() ? joined.ordered(left.ordering()) : joined;
    }

    /** Trino may move an aggregate below an outer join without keys, and then miscounts the rows if a side is empty. */
    private static void requireLink(JoinType type, Option<Expression> on, Relation left, Relation right, Scope scope) {
        boolean linked = on.exists(test -> Stream.of(left, right)
                .allMatch(side ->
                        test.references().exists(column -> side.columns().containsKey(column.exprId()))));
        if (!linked
                && !(type instanceof InnerLike)
                && scope.statement().origins().all().anyMatch(AggregateExpression.class::isInstance)) {
            throw Untranslatable.operator("An aggregate with an outer join that does not compare its sides");
        }
    }

    private static Relation joined(Relation left, Relation right, JoinType type, Option<Expression> on, Scope scope) {
        Relation both = left.plusColumns(right.columns());
        Sql condition = condition(on, scope.over(both));
        JoinKind kind = switch (type.sql()) {
            case "INNER", "CROSS" -> JoinKind.INNER;
            case "LEFT OUTER" -> JoinKind.LEFT;
            case "RIGHT OUTER" -> JoinKind.RIGHT;
            case "FULL OUTER" -> JoinKind.FULL;
            default -> throw Untranslatable.operator("This kind of join");
        };
        boolean inWhere = kind == JoinKind.INNER && on.forall(SubqueryExpression::hasSubquery);
        From from =
                new From.Join(inWhere ? JoinKind.CROSS : kind, left.from(), right.from(), inWhere ? null : condition);
        return new Relation(from, inWhere ? condition : TRUE, both.columns(), Ordering.NONE);
    }

    private static Sql condition(Option<Expression> condition, Scope scope) {
        return condition.isDefined() ? Subqueries.on(condition.get(), scope) : TRUE;
    }
}
