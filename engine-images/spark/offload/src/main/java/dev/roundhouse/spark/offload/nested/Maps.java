package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.cardinality;
import static dev.roundhouse.spark.offload.nested.Elements.elementAt;
import static dev.roundhouse.spark.offload.nested.Elements.elementOf;
import static dev.roundhouse.spark.offload.nested.Elements.present;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MapConcat;
import org.apache.spark.sql.catalyst.expressions.MapEntries;
import org.apache.spark.sql.catalyst.expressions.MapFromArrays;
import org.apache.spark.sql.catalyst.expressions.MapFromEntries;
import org.apache.spark.sql.catalyst.expressions.MapKeys;
import org.apache.spark.sql.catalyst.expressions.MapValues;
import org.apache.spark.sql.catalyst.expressions.StringToMap;

/** Both engines keep a map's entries in the order given, and fail on a key that is null or repeated. */
final class Maps {
    /** A regular expression that matches one text: ordinary characters, and punctuation after a backslash. */
    private static final Pattern FIXED_TEXT = Pattern.compile("(?:[^\\\\.\\[\\]{}()*+?^$|]|\\\\\\p{Punct})++");

    static final Family FAMILY = new Family("Maps")
            .function(CreateMap.class, "`map`", Maps::create)
            .function(MapKeys.class, "`map_keys`", (node, scope) -> keys(scope.of(node.child())))
            .function(MapValues.class, "`map_values`", (node, scope) -> values(scope.of(node.child())))
            .function(MapEntries.class, "`map_entries`", (node, scope) -> entries(scope.of(node.child())))
            .function(
                    MapFromArrays.class,
                    "`map_from_arrays`",
                    (node, scope) -> of(scope.of(node.left()), scope.of(node.right()), scope))
            .function(
                    MapFromEntries.class,
                    "`map_from_entries`",
                    (node, scope) -> scope.let(
                            scope.of(node.child()),
                            entries -> when(
                                    Elements.anyMatch(entries, scope, Sql::isNull)
                                            .not(),
                                    normalized(entries, scope))))
            .function(MapConcat.class, "`map_concat`", Maps::merge)
            .function(StringToMap.class, "`str_to_map`", Maps::parse)
            .limits("A delimiter that varies, is empty, or is a pattern and not a fixed text.");

    private Maps() {}

    static Sql keys(Sql map) {
        return call("map_keys", new Type.ArrayOf(((Type.MapOf) map.type()).key()), map);
    }

    static Sql values(Sql map) {
        return call("map_values", new Type.ArrayOf(((Type.MapOf) map.type()).value()), map);
    }

    static Sql entries(Sql map) {
        return call("map_entries", new Type.ArrayOf(entry(map.type())), map);
    }

    static Sql ofEntries(Sql entries) {
        List<Type> parts = ((Type.RowOf) elementOf(entries)).fields();
        return call("map_from_entries", new Type.MapOf(parts.get(0), parts.get(1)), entries);
    }

    private static Type entry(Type map) {
        return new Type.RowOf(List.of(((Type.MapOf) map).key(), ((Type.MapOf) map).value()));
    }

    private static Sql of(Sql keys, Sql values, Scope scope) {
        Type type = new Type.MapOf(elementOf(keys), elementOf(values));
        if (!Keys.isNested(elementOf(keys))) {
            return call("map", type, keys, values);
        }
        // Trino's map refuses a key that has a null inside.
        return present(
                keys,
                values,
                scope,
                (left, right) -> when(
                        cardinality(left).eq(cardinality(right)),
                        ofEntries(Elements.zipWith(left, right, scope, (key, value) -> row(List.of(key, value)))),
                        raise(type, "There must be as many keys as values")));
    }

    private static Sql create(CreateMap node, Scope scope) {
        Type.MapOf type = (Type.MapOf) Types.of(node.dataType());
        return of(
                array(
                        type.key(),
                        scope.of(node.keys()).stream().map(Maps::normalized).toList()),
                array(type.value(), scope.of(node.values())),
                scope);
    }

    private static Sql merge(MapConcat node, Scope scope) {
        Type entries = new Type.ArrayOf(entry(Types.of(node.dataType())));
        Sql parts = array(
                entries, scope.of(node.children()).stream().map(Maps::entries).toList());
        return normalized(ArrayBuilding.flatten(parts, scope), scope);
    }

    /** Spark makes 0.0 of the key -0.0, except in map_from_arrays and transform_keys. */
    private static Sql normalized(Sql key) {
        return key.isFloating() ? Keys.grouped(key) : key;
    }

    private static Sql normalized(Sql entries, Scope scope) {
        return ofEntries(transform(
                entries,
                scope,
                entry -> entry.field(0).isFloating()
                        ? row(List.of(normalized(entry.field(0)), entry.field(1)))
                        : entry));
    }

    private static Sql parse(StringToMap node, Scope scope) {
        Type texts = new Type.ArrayOf(Type.VARCHAR);
        Sql pairs = call("split", texts, scope.of(node.text()), delimiter(node.pairDelim(), node, scope));
        Sql separator = delimiter(node.keyValueDelim(), node, scope);
        Sql parts = transform(pairs, scope, pair -> call("split", texts, pair, separator, integer(2)));
        return ofEntries(transform(
                parts, scope, pair -> row(List.of(pair.element(integer(1)), elementAt(pair, integer(2))))));
    }

    private static Sql delimiter(Expression pattern, StringToMap node, Scope scope) {
        return scope.constant(pattern, node)
                .map(Object::toString)
                .filter(FIXED_TEXT.asMatchPredicate())
                .map(fixed -> text(fixed.replaceAll("\\\\(.)", "$1")))
                .orElseThrow(() -> Untranslatable.function(node.prettyName(), "a delimiter that is not a fixed text"));
    }
}
