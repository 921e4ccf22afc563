package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.cardinality;
import static dev.roundhouse.spark.offload.nested.Elements.concat;
import static dev.roundhouse.spark.offload.nested.Elements.elementOf;
import static dev.roundhouse.spark.offload.nested.Elements.filter;
import static dev.roundhouse.spark.offload.nested.Elements.present;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.ArrayAppend;
import org.apache.spark.sql.catalyst.expressions.ArrayCompact;
import org.apache.spark.sql.catalyst.expressions.ArrayInsert;
import org.apache.spark.sql.catalyst.expressions.ArrayJoin;
import org.apache.spark.sql.catalyst.expressions.ArrayPrepend;
import org.apache.spark.sql.catalyst.expressions.ArrayRemove;
import org.apache.spark.sql.catalyst.expressions.ArraysZip;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Flatten;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.Slice;

final class ArrayBuilding {
    /** With a longer slice, Spark's sum of start and length may overflow, but only where it generates no code. */
    private static final int MAX_SLICE = 1 << 30;

    static final Family FAMILY = new Family("Making arrays")
            .function(
                    CreateArray.class,
                    "`array`",
                    (node, scope) -> array(Types.of(node.dataType().elementType()), scope.of(node.children())))
            .function(
                    ArrayAppend.class,
                    "`array_append`",
                    (node, scope) -> concat(scope.of(node.left()), Elements.single(scope.of(node.right()))))
            .function(
                    ArrayPrepend.class,
                    "`array_prepend`",
                    // The array comes first, so that the element is not computed for a null one.
                    (node, scope) -> Elements.reverse(
                            concat(Elements.reverse(scope.of(node.left())), Elements.single(scope.of(node.right())))))
            .function(ArrayInsert.class, "`array_insert`", ArrayBuilding::insert)
            .limits("Gives up on a position beyond 1,000,000.")
            .function(
                    ArrayCompact.class,
                    "`array_compact`",
                    (node, scope) -> filter(scope.of(node.child()), scope, Sql::isNotNull))
            .function(
                    ArrayRemove.class,
                    "`array_remove`",
                    (node, scope) -> present(
                            scope.of(node.left()),
                            scope.of(node.right()),
                            scope,
                            (array, unwanted) -> filter(
                                    array,
                                    scope,
                                    element -> element.same(unwanted).not())))
            .function(Slice.class, "`slice`", ArrayBuilding::slice)
            .limits("Gives up on a length over 1,073,741,824.")
            .function(Flatten.class, "`flatten`", (node, scope) -> flatten(scope.of(node.child()), scope))
            .function(ArraysZip.class, "`arrays_zip`", ArrayBuilding::zip)
            .function(
                    ArrayJoin.class,
                    "`array_join`",
                    (node, scope) -> call("array_join", Type.VARCHAR, scope.of(node.children())));

    private ArrayBuilding() {}

    /** Null if one of the arrays is. */
    static Sql flatten(Sql arrays, Scope scope) {
        return scope.let(
                arrays,
                held -> when(
                        Elements.anyMatch(held, scope, Sql::isNull).not(), call("flatten", elementOf(held), held)));
    }

    private static Sql insert(ArrayInsert node, Scope scope) {
        if (node.legacyNegativeIndex()) {
            throw Untranslatable.function(node.prettyName(), "the legacy meaning of a negative position");
        }
        Sql item = scope.of(node.itemExpr());
        Sql gap = nothing(item.type());
        return scope.let(
                List.of(scope.of(node.srcArrayExpr()), scope.of(node.posExpr()), item),
                arguments -> present(arguments.get(0), arguments.get(1), scope, (array, position) -> {
                    Sql size = cardinality(array);
                    Sql before = when(
                            position.gt(integer(0)),
                            position.minus(bigint(1)),
                            size.plus(position).plus(bigint(1)));
                    Sql kept = call("greatest", Type.BIGINT, before, bigint(0));
                    Sql inserted = concat(
                            call("slice", array.type(), array, bigint(1), kept),
                            Sequences.repeat(gap, before.minus(size), scope),
                            Elements.single(arguments.get(2)),
                            Sequences.repeat(gap, before.negate(), scope),
                            call("slice", array.type(), array, kept.plus(bigint(1)), size));
                    return when(
                            position.eq(integer(0)),
                            raise(array.type(), "Positions in an array start at 1"),
                            Elements.isWithin(position, -Sequences.MAX_ELEMENTS, Sequences.MAX_ELEMENTS)
                                    ? inserted
                                    : Sequences.limited(
                                            call("abs", Type.BIGINT, position.cast(Type.BIGINT)), inserted, scope));
                }));
    }

    private static Sql slice(Slice node, Scope scope) {
        Sql array = scope.of(node.x());
        Sql length = scope.of(node.length());
        if (!Elements.isWithin(length, Integer.MIN_VALUE, MAX_SLICE) && !(node.length() instanceof Size)) {
            length = scope.let(
                    length,
                    count ->
                            when(count.gt(integer(MAX_SLICE)), scope.giveUp(Type.INTEGER, "a very long slice"), count));
        }
        return call("slice", array.type(), array, scope.of(node.start()), length);
    }

    /** Trino's zip takes two to five arrays. */
    private static Sql zip(ArraysZip node, Scope scope) {
        List<Sql> arrays = scope.of(node.children());
        if (arrays.isEmpty()) {
            throw Untranslatable.function(node.prettyName(), "no arrays");
        }
        Sql rows = transform(arrays.get(0), scope, element -> row(List.of(element)));
        for (int index = 1; index < arrays.size(); index++) {
            int width = index;
            rows = Elements.zipWith(
                    rows,
                    arrays.get(index),
                    scope,
                    (start, element) ->
                            row(Stream.concat(IntStream.range(0, width).mapToObj(start::field), Stream.of(element))
                                    .toList()));
        }
        return rows;
    }
}
