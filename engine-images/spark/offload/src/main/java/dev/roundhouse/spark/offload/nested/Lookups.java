package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.cardinality;
import static dev.roundhouse.spark.offload.nested.Elements.elementAt;
import static dev.roundhouse.spark.offload.nested.Elements.elementOf;
import static dev.roundhouse.spark.offload.nested.Elements.filter;
import static dev.roundhouse.spark.offload.nested.Elements.present;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.TRUE;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Build.wrapped;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import org.apache.spark.sql.catalyst.expressions.ArrayContains;
import org.apache.spark.sql.catalyst.expressions.ArrayPosition;
import org.apache.spark.sql.catalyst.expressions.ArraySize;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Get;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.MapContainsKey;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.TryElementAt;

/** Finding things in arrays and maps. */
final class Lookups {
    static final Family FAMILY = new Family("Looking into arrays and maps")
            .function(GetArrayItem.class, "`a[i]`", Lookups::item)
            .limits("In ANSI mode, a constant index outside an `array(...)` that is written in place.")
            .replaced(Get.class, "`get`")
            .function(GetMapValue.class, "`m[k]`", Lookups::subscript)
            .limits("A `map(...)` that is written in place, with keys that vary.")
            .function(ElementAt.class, "`element_at`", Lookups::element)
            .replaced(TryElementAt.class, "`try_element_at`")
            .function(Size.class, "`size`, `cardinality`", (node, scope) -> {
                Sql size = cardinality(scope.of(node.child())).cast(Type.INTEGER);
                return node.legacySizeOfNull() ? coalesce(size, integer(-1)) : size;
            })
            .replaced(ArraySize.class, "`array_size`")
            .function(ArrayContains.class, "`array_contains`", Lookups::contains)
            .replaced(MapContainsKey.class, "`map_contains_key`")
            .function(
                    ArrayPosition.class,
                    "`array_position`",
                    (node, scope) -> position(scope.of(node.left()), scope.of(node.right()), scope));

    private Lookups() {}

    /** Whether Trino's = is Spark's. For the rest, its IS NOT DISTINCT FROM is. */
    static boolean isPlain(Type type) {
        return !Type.isFloating(type) && !Keys.isNested(type);
    }

    static Sql value(Sql map, Sql key, Scope scope) {
        if (isPlain(key.type())) {
            return call("element_at", ((Type.MapOf) map.type()).value(), map, key);
        }
        // Not by a position and NULLIF, which Trino 483 can't plan inside a lambda.
        return present(
                Maps.entries(map),
                key,
                scope,
                (entries, wanted) -> elementAt(
                                filter(entries, scope, entry -> entry.field(0).same(wanted)), integer(1))
                        .field(1));
    }

    private static Sql item(GetArrayItem node, Scope scope) {
        Sql array = scope.of(node.child());
        Sql index = asInt(scope.of(node.ordinal()));
        if (!node.failOnError()) {
            return elementAt(
                    array,
                    Elements.isWithin(index, 0, Integer.MAX_VALUE)
                            ? index.plus(bigint(1))
                            : scope.let(index, from -> when(from.ge(integer(0)), from.plus(bigint(1)))));
        }
        // Spark's optimizer may put a null in place of the error.
        if (node.child() instanceof CreateArray written
                && node.ordinal().foldable()
                && scope.constant(node.ordinal(), node)
                        .map(constant -> ((Number) constant).intValue())
                        .filter(at -> at < 0 || at >= written.children().size())
                        .isPresent()) {
            throw Untranslatable.function("An array's subscript", "a constant outside the array");
        }
        return array.element(index.plus(bigint(1)));
    }

    /** Spark drops an index's upper half. */
    private static Sql asInt(Sql index) {
        return index.type().equals(Type.BIGINT) ? wrapped(index) : index;
    }

    private static Sql subscript(GetMapValue node, Scope scope) {
        // Spark's optimizer may never build the map, and so allow null and repeated keys.
        if (node.child() instanceof CreateMap written && !written.keys().forall(Expression::foldable)) {
            throw Untranslatable.function("A map's subscript", "keys that are computed in place");
        }
        return value(scope.of(node.child()), scope.of(node.key()), scope);
    }

    private static Sql element(ElementAt node, Scope scope) {
        Sql collection = scope.of(node.left());
        Sql key = scope.of(node.right());
        if (collection.type() instanceof Type.MapOf) {
            return value(collection, key, scope);
        }
        boolean nullOutside =
                !node.failOnError() && node.defaultValueOutOfBound().isEmpty();
        if (nullOutside && Elements.isWithin(key, -Integer.MAX_VALUE, Integer.MAX_VALUE)) {
            return elementAt(collection, key);
        }
        if (node.failOnError() && Elements.isWithin(key, 1, Integer.MAX_VALUE)) {
            return collection.element(key);
        }
        Type type = elementOf(collection);
        Sql error = raise(type, "The index is outside the array");
        Sql outside = node.failOnError()
                ? error
                : nullOutside
                        ? nothing(type)
                        : scope.of(node.defaultValueOutOfBound().get());
        // Spark's check of the bounds overflows for the least integer.
        return present(
                collection,
                key,
                scope,
                (array, index) -> when(
                        index.eq(integer(Integer.MIN_VALUE)),
                        error,
                        when(
                                call("abs", Type.INTEGER, index).gt(cardinality(array)),
                                outside,
                                elementAt(array, index))));
    }

    private static Sql contains(ArrayContains node, Scope scope) {
        Sql array = scope.of(node.left());
        Sql value = scope.of(node.right());
        return isPlain(value.type())
                ? call("contains", Type.BOOLEAN, array, value)
                : present(
                        array,
                        value,
                        scope,
                        (held, wanted) -> Elements.anyMatch(
                                held, scope, element -> when(element.isNotNull(), element.same(wanted))));
    }

    private static Sql position(Sql array, Sql value, Scope scope) {
        return isPlain(value.type())
                ? call("array_position", Type.BIGINT, array, value)
                : present(
                        array,
                        value,
                        scope,
                        (held, wanted) ->
                                position(transform(held, scope, element -> element.same(wanted)), TRUE, scope));
    }
}
