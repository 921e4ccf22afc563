package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.concat;
import static dev.roundhouse.spark.offload.nested.Elements.present;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Each part is cast as it would be alone. */
final class NestedCasts {
    private static final String PARTS = "Where the cast of a part is.";

    static final Family FAMILY = new Family("Casts of arrays, maps and structs")
            .cast(
                    "Array to array",
                    (from, to) -> from instanceof ArrayType && to instanceof ArrayType,
                    NestedCasts::toArray)
            .limits(PARTS)
            .cast(
                    "Struct to struct",
                    (from, to) -> from instanceof StructType && to instanceof StructType,
                    NestedCasts::toStruct)
            .limits(PARTS)
            .cast("Map to map", (from, to) -> from instanceof MapType && to instanceof MapType, NestedCasts::toMap)
            .limits(PARTS + " Gives up when keys become equal or null.")
            .cast(
                    "Array, map or struct to `STRING`",
                    (from, to) -> to instanceof StringType
                            && (from instanceof ArrayType || from instanceof MapType || from instanceof StructType),
                    NestedCasts::toText)
            .limits(PARTS);

    private NestedCasts() {}

    private static Sql part(Sql value, DataType from, DataType to, Conversion whole, Scope scope) {
        if (whole.mode() == Conversion.Mode.TRY && !Cast.canTryCast(from, to)) {
            throw Untranslatable.function("try_cast", "parts that it would not cast alone");
        }
        return scope.cast(value, whole.of(from, to));
    }

    private static Sql toArray(Sql array, Conversion conversion, Scope scope) {
        DataType from = ((ArrayType) conversion.from()).elementType();
        DataType to = ((ArrayType) conversion.to()).elementType();
        return transform(array, scope, element -> part(element, from, to, conversion, scope));
    }

    private static Sql toStruct(Sql struct, Conversion conversion, Scope scope) {
        if (DataType.equalsStructurally(conversion.from(), conversion.to(), true)) {
            return struct;
        }
        StructType from = (StructType) conversion.from();
        StructType to = (StructType) conversion.to();
        return scope.let(
                struct,
                held -> when(
                        held.isNotNull(),
                        row(IntStream.range(0, from.size())
                                .mapToObj(index -> part(
                                        held.field(index),
                                        from.apply(index).dataType(),
                                        to.apply(index).dataType(),
                                        conversion,
                                        scope))
                                .toList())));
    }

    private static Sql toMap(Sql map, Conversion conversion, Scope scope) {
        MapType from = (MapType) conversion.from();
        MapType to = (MapType) conversion.to();
        Sql entries = transform(
                Maps.entries(map),
                scope,
                entry -> row(List.of(
                        part(entry.field(0), from.keyType(), to.keyType(), conversion, scope),
                        part(entry.field(1), from.valueType(), to.valueType(), conversion, scope))));
        if (keepsApart(from.keyType(), to.keyType())) {
            return Maps.ofEntries(entries);
        }
        // Spark does not check the new keys, and so makes maps that Trino can't hold.
        return present(List.of(entries), scope, held -> {
            Sql checked = Maps.ofEntries(held.get(0));
            return coalesce(
                    call("TRY", checked.type(), checked),
                    scope.giveUp(checked.type(), "a cast made a map's keys equal or null"));
        });
    }

    private static boolean keepsApart(DataType from, DataType to) {
        return from instanceof NullType
                || DataType.equalsStructurally(from, to, true)
                || (from instanceof IntegralType && !Type.isFloating(Types.of(to)) && Cast.canUpCast(from, to));
    }

    private static Sql toText(Sql value, Conversion conversion, Scope scope) {
        BiFunction<Sql, DataType, Sql> shown =
                (part, type) -> coalesce(scope.cast(part, conversion.of(type, conversion.to())), text("null"));
        if (conversion.from() instanceof ArrayType array) {
            return listed("[", transform(value, scope, element -> shown.apply(element, array.elementType())), "]");
        } else if (conversion.from() instanceof MapType map) {
            return listed(
                    "{",
                    transform(
                            Maps.entries(value),
                            scope,
                            entry -> concat(
                                    shown.apply(entry.field(0), map.keyType()),
                                    text(" -> "),
                                    shown.apply(entry.field(1), map.valueType()))),
                    "}");
        }
        StructType struct = (StructType) conversion.from();
        return scope.let(
                value,
                held -> when(
                        held.isNotNull(),
                        listed(
                                "{",
                                array(
                                        Type.VARCHAR,
                                        IntStream.range(0, struct.size())
                                                .mapToObj(index -> shown.apply(
                                                        held.field(index),
                                                        struct.apply(index).dataType()))
                                                .toList()),
                                "}")));
    }

    private static Sql listed(String open, Sql texts, String close) {
        return concat(text(open), call("array_join", Type.VARCHAR, texts, text(", ")), text(close));
    }
}
