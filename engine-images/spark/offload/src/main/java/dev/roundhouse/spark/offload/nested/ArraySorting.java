package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.cardinality;
import static dev.roundhouse.spark.offload.nested.Elements.concat;
import static dev.roundhouse.spark.offload.nested.Elements.elementAt;
import static dev.roundhouse.spark.offload.nested.Elements.elementOf;
import static dev.roundhouse.spark.offload.nested.Elements.filter;
import static dev.roundhouse.spark.offload.nested.Elements.lambda;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.ArrayMax;
import org.apache.spark.sql.catalyst.expressions.ArrayMin;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.ArraySort$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.types.NullType;

final class ArraySorting {
    static final Family FAMILY = new Family("Ordering arrays")
            .function(SortArray.class, "`sort_array`", ArraySorting::sortArray)
            .limits("Gives up when it sorts both 0.0 and -0.0 upwards.")
            .function(ArraySort.class, "`array_sort`, with or without a comparator", ArraySorting::arraySort)
            .function(ArrayMin.class, "`array_min`", (node, scope) -> first(scope.of(node.child()), true, scope))
            .function(ArrayMax.class, "`array_max`", (node, scope) -> first(scope.of(node.child()), false, scope));

    private ArraySorting() {}

    private static Sql sortArray(SortArray node, Scope scope) {
        Sql array = scope.of(node.base());
        return scope.constant(node.ascendingOrder(), node)
                .map(ascending -> scope.let(
                        array,
                        held -> (Boolean) ascending
                                ? withOneZero(held, concat(nulls(held, scope), sorted(held, true, scope)), scope)
                                : concat(sorted(held, false, scope), nulls(held, scope))))
                .orElse(nothing(array.type()));
    }

    /** Whether Spark puts -0.0 first depends on what its optimizer knows about nulls. */
    private static Sql withOneZero(Sql array, Sql sorted, Scope scope) {
        if (!Type.isFloating(elementOf(array))) {
            return sorted;
        }
        Sql zeros = ArraySets.distinct(filter(array, scope, element -> element.eq(number(element.type(), 0))), scope);
        return when(cardinality(zeros).gt(bigint(1)), scope.giveUp(array.type(), "sorting both zeros"), sorted);
    }

    private static Sql arraySort(ArraySort node, Scope scope) {
        Sql array = scope.of(node.argument());
        LambdaFunction comparator = (LambdaFunction) node.function();
        Expression standard = ArraySort$.MODULE$.comparator(
                (Expression) comparator.arguments().head(),
                (Expression) comparator.arguments().last());
        if (node.elementType() instanceof NullType) {
            return array;
        } else if (comparator.function().semanticEquals(standard)) {
            return Lookups.isPlain(elementOf(array))
                    ? call("array_sort", array.type(), array)
                    : scope.let(array, held -> concat(sorted(held, true, scope), nulls(held, scope)));
        }
        // Both engines use Java's stable sort, and so ask the same questions of any comparator.
        return sort(
                array,
                scope,
                (left, right) -> call("sign", Type.INTEGER, HigherOrder.apply(comparator, scope, left, right)));
    }

    private static Sql first(Sql array, boolean ascending, Scope scope) {
        if (!Lookups.isPlain(elementOf(array))) {
            return elementAt(sorted(array, ascending, scope), integer(1));
        }
        Sql values = filter(array, scope, Sql::isNotNull);
        return ascending ? call("array_min", elementOf(array), values) : call("array_max", elementOf(array), values);
    }

    private static Sql nulls(Sql array, Scope scope) {
        return filter(array, scope, Sql::isNull);
    }

    /** Without the nulls. Equal elements keep their order. */
    private static Sql sorted(Sql array, boolean ascending, Scope scope) {
        Sql values = filter(array, scope, Sql::isNotNull);
        if (Lookups.isPlain(elementOf(array))) {
            Sql upwards = call("array_sort", array.type(), values);
            return ascending ? upwards : Elements.reverse(upwards);
        }
        int less = ascending ? -1 : 1;
        Sql ranked = transform(values, scope, value -> row(List.of(Keys.rank(value), value)));
        Sql sorted = sort(
                ranked,
                scope,
                (left, right) -> when(
                        left.field(0).lt(right.field(0)),
                        integer(less),
                        when(right.field(0).lt(left.field(0)), integer(-less), integer(0))));
        return transform(sorted, scope, pair -> pair.field(1));
    }

    private static Sql sort(Sql array, Scope scope, BinaryOperator<Sql> comparator) {
        return call("array_sort", array.type(), array, lambda(elementOf(array), elementOf(array), scope, comparator));
    }
}
