package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.concat;
import static dev.roundhouse.spark.offload.nested.Elements.elementOf;
import static dev.roundhouse.spark.offload.nested.Elements.present;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.row;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.ArrayDistinct;
import org.apache.spark.sql.catalyst.expressions.ArrayExcept;
import org.apache.spark.sql.catalyst.expressions.ArrayIntersect;
import org.apache.spark.sql.catalyst.expressions.ArrayUnion;
import org.apache.spark.sql.catalyst.expressions.ArraysOverlap;

/**
 * Arrays as sets, in the order in which elements first appear. All are built on Trino's array_except: its array_distinct,
 * array_union and array_intersect fail past 4 MB, and the last takes its order from the longer array.
 */
final class ArraySets {
    static final Family FAMILY = new Family("Arrays as sets")
            .function(ArrayDistinct.class, "`array_distinct`", (node, scope) -> distinct(scope.of(node.child()), scope))
            .function(
                    ArrayUnion.class,
                    "`array_union`",
                    (node, scope) -> distinct(concat(scope.of(node.left()), scope.of(node.right())), scope))
            .function(ArrayExcept.class, "`array_except`", (node, scope) -> {
                Sql left = scope.of(node.left());
                return unboxed(except(boxed(left, scope), boxed(scope.of(node.right()), scope)), left, scope);
            })
            .function(
                    ArrayIntersect.class,
                    "`array_intersect`",
                    (node, scope) -> present(
                            scope.of(node.left()),
                            scope.of(node.right()),
                            scope,
                            (left, right) -> unboxed(
                                    except(boxed(left, scope), except(boxed(left, scope), boxed(right, scope))),
                                    left,
                                    scope)))
            .function(
                    ArraysOverlap.class,
                    "`arrays_overlap`",
                    (node, scope) -> call(
                            "arrays_overlap",
                            Type.BOOLEAN,
                            transform(scope.of(node.left()), scope, ArraySets::identity),
                            transform(scope.of(node.right()), scope, ArraySets::identity)));

    private ArraySets() {}

    static Sql distinct(Sql array, Scope scope) {
        Sql boxes = boxed(array, scope);
        return unboxed(call("array_except", boxes.type(), boxes, noBox(boxes)), array, scope);
    }

    private static Sql except(Sql boxes, Sql unwanted) {
        return call("array_except", boxes.type(), boxes, concat(unwanted, noBox(boxes)));
    }

    /** Trino keeps duplicates when there is nothing to take away. This is something, and equals no box. */
    private static Sql noBox(Sql boxes) {
        return Elements.single(nothing(elementOf(boxes)));
    }

    private static Sql boxed(Sql array, Scope scope) {
        return transform(array, scope, element -> row(List.of(identity(element))));
    }

    private static Sql unboxed(Sql boxes, Sql original, Scope scope) {
        Type type = elementOf(original);
        return transform(
                boxes,
                scope,
                box -> Type.isFloating(type)
                        ? call("from_ieee754_64", Type.DOUBLE, box.field(0)).cast(type)
                        : box.field(0));
    }

    /** Here Spark tells -0.0 from 0.0, though not inside an element. */
    private static Sql identity(Sql element) {
        return element.isFloating() ? call("to_ieee754_64", Type.VARBINARY, element.cast(Type.DOUBLE)) : element;
    }
}
