package dev.roundhouse.spark.offload.client;

import static dev.roundhouse.spark.offload.sql.Build.call;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.stream.IntStream;

/** The form in which results travel. A map is an array of its entries, since the protocol makes text of any key. */
public final class Wire {
    private Wire() {}

    public static Sql of(Sql value, Scope scope) {
        Type type = of(value.type());
        if (type.equals(value.type())) {
            return value;
        } else if (value.type() instanceof Type.MapOf map) {
            return of(call("map_entries", entries(map), value), scope);
        } else if (value.type() instanceof Type.ArrayOf array) {
            return call("transform", type, value, scope.lambda(array.element(), element -> of(element, scope)));
        }
        return Build.when(
                value.isNotNull(),
                Build.row(IntStream.range(0, ((Type.RowOf) type).fields().size())
                        .mapToObj(index -> of(value.field(index), scope))
                        .toList()));
    }

    static Type of(Type type) {
        if (type instanceof Type.MapOf map) {
            return of(entries(map));
        } else if (type instanceof Type.ArrayOf array) {
            return new Type.ArrayOf(of(array.element()));
        } else if (type instanceof Type.RowOf row) {
            return new Type.RowOf(row.fields().stream().map(Wire::of).toList());
        }
        return type;
    }

    private static Type entries(Type.MapOf map) {
        return new Type.ArrayOf(new Type.RowOf(List.of(map.key(), map.value())));
    }
}
