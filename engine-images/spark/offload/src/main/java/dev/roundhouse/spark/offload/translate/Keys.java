package dev.roundhouse.spark.offload.translate;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/** Values by which rows are grouped or sorted. For Spark, -0.0 is 0.0, and NaN equals itself and is the greatest. */
public final class Keys {
    private Keys() {}

    /** For GROUP BY, PARTITION BY, DISTINCT and IS NOT DISTINCT FROM. Spark gives the 0.0 for both zeros too. */
    public static Sql grouped(Sql value) {
        if (value.isFloating()) {
            return value.plus(number(value.type(), 0));
        }
        if (!groupsAlike(value.type())) {
            throw new Untranslatable(
                    Untranslatable.Kind.TYPE,
                    "nested key",
                    "Maps, and arrays and structs with floating-point numbers, are not compared on Trino.");
        }
        return value;
    }

    public static List<SortKey> sorted(scala.collection.Seq<SortOrder> order, Scope scope) {
        return asJava(order).stream()
                .map(key -> new SortKey(
                        scope.of(key.child()),
                        key.isAscending(),
                        key.nullOrdering().equals(NullsFirst$.MODULE$)))
                .flatMap(key -> sorted(key).stream())
                .toList();
    }

    /** Where Trino puts NaN depends on where it puts nulls, so that is a key of its own. */
    public static List<SortKey> sorted(SortKey key) {
        Sql value = ordered(key.value());
        return value.isFloating() ? List.of(key.by(isNan(value)), key.by(grouped(value))) : List.of(key);
    }

    /** The value, unless it is nested: Trino can't order those that hold a null. */
    public static Sql ordered(Sql value) {
        if (isNested(value.type())) {
            throw new Untranslatable(
                    Untranslatable.Kind.TYPE, "nested order", "Arrays and structs are not ordered on Trino.");
        }
        return value;
    }

    public static Sql isNan(Sql value) {
        return call("is_nan", Type.BOOLEAN, value);
    }

    public static boolean isNested(Type type) {
        return type instanceof Type.ArrayOf || type instanceof Type.RowOf || type instanceof Type.MapOf;
    }

    private static boolean groupsAlike(Type type) {
        if (type instanceof Type.ArrayOf array) {
            return groupsAlike(array.element());
        }
        if (type instanceof Type.RowOf row) {
            return row.fields().stream().allMatch(Keys::groupsAlike);
        }
        return !Type.isFloating(type) && !(type instanceof Type.MapOf);
    }
}
