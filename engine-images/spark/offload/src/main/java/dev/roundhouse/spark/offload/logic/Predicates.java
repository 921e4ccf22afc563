package dev.roundhouse.spark.offload.logic;

import static dev.roundhouse.spark.offload.sql.Build.FALSE;
import static dev.roundhouse.spark.offload.sql.Build.any;
import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.translate.Comparison.equal;
import static dev.roundhouse.spark.offload.translate.Comparison.identity;
import static dev.roundhouse.spark.offload.translate.Comparison.less;
import static dev.roundhouse.spark.offload.translate.Comparison.lessOrEqual;
import static dev.roundhouse.spark.offload.translate.Comparison.same;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Comparison;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Between;
import org.apache.spark.sql.catalyst.expressions.EqualNull;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNaN;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;

final class Predicates {

    static final Family FAMILY = new Family("Predicates")
            .function(And.class, "`AND`", (node, scope) -> scope.of(node.left()).and(scope.of(node.right())))
            .function(Or.class, "`OR`", (node, scope) -> scope.of(node.left()).or(scope.of(node.right())))
            .limits("Three or more equalities of one value, if one is to a number or a time that may be null.")
            .function(
                    Not.class,
                    "`NOT`, `!`, `<>`, `!=`",
                    (node, scope) -> scope.of(node.child()).not())
            .function(
                    IsNull.class,
                    "`IS NULL`, `isnull`",
                    (node, scope) -> scope.of(node.child()).isNull())
            .function(
                    IsNotNull.class,
                    "`IS NOT NULL`, `isnotnull`",
                    (node, scope) -> scope.of(node.child()).isNotNull())
            .function(IsNaN.class, "`isnan`", (node, scope) -> coalesce(Keys.isNan(scope.of(node.child())), FALSE))
            .function(
                    EqualTo.class,
                    "`=`, `==`",
                    (node, scope) -> LocalDates.equal(
                            equal(scope.of(node.left()), scope.of(node.right()), scope),
                            node.left(),
                            node.right(),
                            scope))
            .function(
                    EqualNullSafe.class,
                    "`<=>`, `IS NOT DISTINCT FROM`, `IS TRUE`, `IS FALSE`",
                    (node, scope) -> same(scope.of(node.left()), scope.of(node.right())))
            .replaced(EqualNull.class, "`equal_null`")
            .function(
                    LessThan.class,
                    "`<`",
                    (node, scope) -> LocalDates.ordered(
                            less(scope.of(node.left()), scope.of(node.right()), scope),
                            node.left(),
                            node.right(),
                            scope))
            .function(
                    LessThanOrEqual.class,
                    "`<=`",
                    (node, scope) -> LocalDates.ordered(
                            lessOrEqual(scope.of(node.left()), scope.of(node.right()), scope),
                            node.left(),
                            node.right(),
                            scope))
            .function(
                    GreaterThan.class,
                    "`>`",
                    (node, scope) -> LocalDates.ordered(
                            less(scope.of(node.right()), scope.of(node.left()), scope),
                            node.right(),
                            node.left(),
                            scope))
            .function(
                    GreaterThanOrEqual.class,
                    "`>=`",
                    (node, scope) -> LocalDates.ordered(
                            lessOrEqual(scope.of(node.right()), scope.of(node.left()), scope),
                            node.right(),
                            node.left(),
                            scope))
            .function(Between.class, "`BETWEEN`", LocalDates::between)
            .function(In.class, "`IN` with a list", Predicates::in);

    private Predicates() {}

    private static Sql in(In in, Scope scope) {
        Sql value = scope.of(in.value());
        List<Sql> items = scope.of(in.list());
        if (Keys.isNested(value.type())) {
            return scope.let(
                    value,
                    left -> any(
                            items.stream().map(item -> equal(left, item, scope)).toList()));
        }
        Sql key = identity(value);
        List<Sql> keys = items.stream().map(Comparison::identity).toList();
        return NullLists.mayHoldNull(in, scope)
                ? call("contains", Type.BOOLEAN, array(key.type(), keys), key)
                : new Sql.In(key, keys);
    }
}
