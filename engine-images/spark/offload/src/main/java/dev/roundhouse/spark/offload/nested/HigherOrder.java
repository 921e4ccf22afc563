package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.cardinality;
import static dev.roundhouse.spark.offload.nested.Elements.concat;
import static dev.roundhouse.spark.offload.nested.Elements.elementOf;
import static dev.roundhouse.spark.offload.nested.Elements.filter;
import static dev.roundhouse.spark.offload.nested.Elements.lambda;
import static dev.roundhouse.spark.offload.nested.Elements.positions;
import static dev.roundhouse.spark.offload.nested.Elements.present;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.row;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.ArrayExists;
import org.apache.spark.sql.catalyst.expressions.ArrayFilter;
import org.apache.spark.sql.catalyst.expressions.ArrayForAll;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.MapFilter;
import org.apache.spark.sql.catalyst.expressions.MapZipWith;
import org.apache.spark.sql.catalyst.expressions.TransformKeys;
import org.apache.spark.sql.catalyst.expressions.TransformValues;
import org.apache.spark.sql.catalyst.expressions.ZipWith;

final class HigherOrder {
    static final Family FAMILY = new Family("Functions with a lambda")
            .function(ArrayTransform.class, "`transform`", HigherOrder::transformed)
            .function(ArrayFilter.class, "`filter`", HigherOrder::filtered)
            .function(
                    ArrayExists.class,
                    "`exists`",
                    (node, scope) -> Elements.anyMatch(scope.of(node.argument()), scope, element -> {
                        Sql test = apply(node.function(), scope, element);
                        return node.followThreeValuedLogic() ? test : coalesce(test, Build.FALSE);
                    }))
            .function(
                    ArrayForAll.class,
                    "`forall`",
                    (node, scope) -> Elements.anyMatch(
                                    scope.of(node.argument()),
                                    scope,
                                    element -> apply(node.function(), scope, element)
                                            .not())
                            .not())
            .function(ArrayAggregate.class, "`aggregate`, `reduce`", HigherOrder::reduced)
            .function(
                    ZipWith.class,
                    "`zip_with`",
                    (node, scope) -> Elements.zipWith(
                            scope.of(node.left()),
                            scope.of(node.right()),
                            scope,
                            (left, right) -> apply(node.function(), scope, left, right)))
            .function(
                    TransformKeys.class,
                    "`transform_keys`",
                    (node, scope) -> Maps.ofEntries(transform(
                            Maps.entries(scope.of(node.argument())),
                            scope,
                            entry -> row(List.of(
                                    apply(node.function(), scope, entry.field(0), entry.field(1)), entry.field(1))))))
            .function(
                    TransformValues.class,
                    "`transform_values`",
                    (node, scope) -> call(
                            "transform_values",
                            Types.of(node.dataType()),
                            overEntries(node.argument(), node.function(), scope)))
            .function(
                    MapFilter.class,
                    "`map_filter`",
                    (node, scope) -> call(
                            "map_filter",
                            Types.of(node.dataType()),
                            overEntries(node.argument(), node.function(), scope)))
            .function(MapZipWith.class, "`map_zip_with`", HigherOrder::zipped)
            .limits("Floating-point keys.");

    private HigherOrder() {}

    /** The body of Spark's lambda, for these values of its parameters. */
    static Sql apply(Expression function, Scope scope, Sql... values) {
        LambdaFunction lambda = (LambdaFunction) function;
        Map<ExprId, Sql> variables = new HashMap<>();
        for (int index = 0; index < values.length; index++) {
            variables.put(lambda.arguments().apply(index).exprId(), values[index]);
        }
        return scope.with(variables).of(lambda.function());
    }

    private static Sql transformed(ArrayTransform node, Scope scope) {
        Sql array = scope.of(node.argument());
        return node.indexVar().isEmpty()
                ? transform(array, scope, element -> apply(node.function(), scope, element))
                : indexed(array, scope, (element, index) -> apply(node.function(), scope, element, index));
    }

    private static Sql filtered(ArrayFilter node, Scope scope) {
        Sql array = scope.of(node.argument());
        if (node.indexVar().isEmpty()) {
            return filter(array, scope, element -> apply(node.function(), scope, element));
        }
        Sql tested = indexed(
                array, scope, (element, index) -> row(List.of(apply(node.function(), scope, element, index), element)));
        return transform(filter(tested, scope, pair -> pair.field(0)), scope, pair -> pair.field(1));
    }

    private static Sql indexed(Sql array, Scope scope, BinaryOperator<Sql> change) {
        return scope.let(
                array,
                held -> Elements.zipWith(
                        held,
                        positions(cardinality(held), scope),
                        scope,
                        (element, index) -> change.apply(element, index.cast(Type.INTEGER))));
    }

    private static Sql reduced(ArrayAggregate node, Scope scope) {
        Sql array = scope.of(node.argument());
        Sql zero = scope.of(node.zero());
        return call(
                "reduce",
                Types.of(node.dataType()),
                array,
                // Trino takes the state's type from this, and may know a bound for a text's length.
                new Sql.Cast(zero, zero.type(), false),
                lambda(
                        zero.type(),
                        elementOf(array),
                        scope,
                        (state, element) -> apply(node.merge(), scope, state, element)),
                scope.lambda(zero.type(), state -> apply(node.finish(), scope, state)));
    }

    private static List<Sql> overEntries(Expression argument, Expression function, Scope scope) {
        Sql map = scope.of(argument);
        Type.MapOf type = (Type.MapOf) map.type();
        return List.of(
                map, lambda(type.key(), type.value(), scope, (key, value) -> apply(function, scope, key, value)));
    }

    private static Sql zipped(MapZipWith node, Scope scope) {
        if (Type.isFloating(Types.of(node.keyType()))) {
            throw Untranslatable.function(node.prettyName(), "floating-point keys");
        }
        return present(
                scope.of(node.left()),
                scope.of(node.right()),
                scope,
                (left, right) -> Maps.ofEntries(transform(
                        ArraySets.distinct(concat(Maps.keys(left), Maps.keys(right)), scope),
                        scope,
                        key -> row(List.of(
                                key,
                                apply(
                                        node.function(),
                                        scope,
                                        key,
                                        Lookups.value(left, key, scope),
                                        Lookups.value(right, key, scope)))))));
    }
}
