package dev.roundhouse.spark.offload.plan;

import static dev.roundhouse.spark.offload.sql.Build.FALSE;
import static dev.roundhouse.spark.offload.sql.Build.TRUE;
import static dev.roundhouse.spark.offload.sql.Build.all;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Comparison;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SubExprUtils;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

final class Subqueries {
    static final Family FAMILY = new Family("Subqueries")
            .function(ScalarSubquery.class, "Scalar subqueries", Subqueries::scalar)
            .function(
                    Exists.class,
                    "`EXISTS`",
                    (node, scope) ->
                            new Sql.Exists(scope.inner().relation(node.plan()).select(List.of())))
            .function(InSubquery.class, "`IN` with a subquery", Subqueries::value)
            .limits(
                    "Gives up where standard SQL gives null, unless it is a condition of `WHERE` or `HAVING`, or of `ON` without `NOT`."
                            + " Without ANSI mode, a constant on the left that may be null.");

    private Subqueries() {}

    /** Spark makes a join's condition of each part that has outer columns. */
    static Sql where(Expression condition, Scope scope) {
        return condition instanceof And and
                ? where(and.left(), scope).and(where(and.right(), scope))
                : condition(condition, SubExprUtils.containsOuter(condition), scope);
    }

    static Sql on(Expression condition, Scope scope) {
        return condition(condition, true, scope);
    }

    /** Null counts as false. But in a join, Spark's NOT IN heeds nulls only if its optimizer moves it to one side. */
    private static Sql condition(Expression condition, boolean inJoin, Scope scope) {
        if (condition instanceof And and) {
            return condition(and.left(), inJoin, scope).and(condition(and.right(), inJoin, scope));
        } else if (condition instanceof Or or) {
            return condition(or.left(), inJoin, scope).or(condition(or.right(), inJoin, scope));
        } else if (condition instanceof InSubquery in) {
            return isNative(in) ? membership(in, scope) : anyRow(in, scope, match -> match);
        } else if (!inJoin && condition instanceof Not not && not.child() instanceof InSubquery in) {
            refuseConstantNull(in, scope);
            return (isNative(in) ? membership(in, scope) : mayMatch(in, scope)).not();
        }
        return scope.of(condition);
    }

    private static Sql scalar(ScalarSubquery subquery, Scope scope) {
        Relation rows = scope.inner().relation(subquery.plan());
        return new Sql.Subquery(rows.select(rows.output(subquery.plan())), Types.of(subquery.dataType()));
    }

    /** In place of null, Spark gives false or true, by how its optimizer has moved the NOTs around. */
    private static Sql value(InSubquery in, Scope scope) {
        refuseConstantNull(in, scope);
        Sql unknown = mayBeNull(in) ? scope.giveUp(Type.BOOLEAN, "IN with a subquery met a null") : FALSE;
        if (isNative(in)) {
            return coalesce(membership(in, scope), unknown);
        }
        Sql matches = anyRow(in, scope, match -> match);
        return mayBeNull(in) ? when(matches, TRUE, when(mayMatch(in, scope), unknown, FALSE)) : matches;
    }

    /** Without ANSI mode, Spark's optimizer makes a null of it even if the subquery has no rows. */
    private static void refuseConstantNull(InSubquery in, Scope scope) {
        if (scope.settings().legacyNullInEmptyBehavior()
                && in.values().size() == 1
                && scope.statement().origins().of(in.values().head()).stream()
                        .anyMatch(value -> value.nullable() && value.foldable())) {
            throw Untranslatable.function("IN", "a subquery and a constant that may be null");
        }
    }

    private static boolean mayBeNull(InSubquery in) {
        return asJava(in.values()).stream().anyMatch(Expression::nullable)
                || asJava(in.query().plan().output()).stream().anyMatch(Attribute::nullable);
    }

    /** Trino's IN compares rows otherwise, and decorrelates less than its EXISTS. */
    private static boolean isNative(InSubquery in) {
        return in.values().size() == 1
                && !SubExprUtils.hasOuterReferences(in.query().plan())
                && !Keys.isNested(Types.of(in.values().head().dataType()));
    }

    private static Sql membership(InSubquery in, Scope scope) {
        LogicalPlan plan = in.query().plan();
        Relation rows = scope.inner().relation(plan);
        return new Sql.InQuery(
                Comparison.identity(scope.of(in.values().head())),
                rows.select(List.of(Comparison.identity(rows.output(plan).get(0)))));
    }

    private static Sql mayMatch(InSubquery in, Scope scope) {
        return anyRow(in, scope, mayBeNull(in) ? match -> coalesce(match, TRUE) : match -> match);
    }

    private static Sql anyRow(InSubquery in, Scope scope, UnaryOperator<Sql> test) {
        LogicalPlan plan = in.query().plan();
        Relation rows = scope.inner().relation(plan);
        List<Sql> values = scope.of(in.values());
        List<Sql> columns = rows.output(plan);
        Sql match = all(IntStream.range(0, values.size())
                .mapToObj(index -> Comparison.equal(values.get(index), columns.get(index), scope))
                .toList());
        return new Sql.Exists(rows.filtered(test.apply(match)).select(List.of()));
    }
}
