package dev.roundhouse.spark.offload.translate;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/** Values by which rows are grouped or sorted. For Spark, -0.0 is 0.0, and NaN equals itself and is the greatest. */
public final class Keys {
    private Keys() {}

    /** For a key that is only compared, as in PARTITION BY and IS NOT DISTINCT FROM. */
    public static Sql grouped(Sql value) {
        if (value.isFloating()) {
            return value.plus(number(value.type(), 0));
        }
        if (groupsAlike(value.type())) {
            return value;
        }
        return eachPart(value, Keys::grouped);
    }

    /** For a key that is also a result. Spark gives 0.0 for -0.0, unless it finds, even as it runs, that it need not group. */
    public static Sql shown(Sql value, Scope scope) {
        if (value.isFloating()) {
            return scope.let(value, key -> when(isNegativeZero(key), scope.giveUp(key.type(), "-0.0 as a key"), key));
        }
        return groupsAlike(value.type()) ? value : eachPart(value, part -> shown(part, scope));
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
        return value.isFloating() ? List.of(key.by(isNan(value)), key.by(grouped(value))) : List.of(key.by(value));
    }

    /**
     * The value, unless it is nested: Trino can't order those that hold a null or NaN. For them it is a stand-in that holds
     * neither, and is in Spark's order.
     */
    public static Sql ordered(Sql value) {
        return isNested(value.type()) ? eachPart(value, Keys::rank) : value;
    }

    /** Such a stand-in for any value: an array of one element, or of none for a null, which so comes first. */
    public static Sql rank(Sql part) {
        Sql rank = part.isFloating()
                ? row(List.of(isNan(part), when(isNan(part), number(part.type(), 0), grouped(part))))
                : ordered(part);
        return when(part.isNotNull(), array(rank.type(), List.of(rank)), array(rank.type(), List.of()));
    }

    private static Sql eachPart(Sql value, UnaryOperator<Sql> change) {
        if (value.type() instanceof Type.MapOf) {
            throw new Untranslatable(Untranslatable.Kind.TYPE, "map key", "Maps are not compared on Trino.");
        }
        if (value.type() instanceof Type.ArrayOf array) {
            // The lambda reads nothing but its parameter, so one name does for all.
            Sql.Name element = new Sql.Name("element", array.element());
            Sql changed = change.apply(element);
            return call(
                    "transform", new Type.ArrayOf(changed.type()), value, new Sql.Lambda(List.of(element), changed));
        }
        return when(
                value.isNotNull(),
                row(IntStream.range(0, ((Type.RowOf) value.type()).fields().size())
                        .mapToObj(index -> change.apply(value.field(index)))
                        .toList()));
    }

    public static Sql isNan(Sql value) {
        return call("is_nan", Type.BOOLEAN, value);
    }

    public static Sql isNegativeZero(Sql value) {
        Type type = value.type();
        return value.eq(number(type, 0)).and(number(type, 1).divide(value).eq(number(type, Double.NEGATIVE_INFINITY)));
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
