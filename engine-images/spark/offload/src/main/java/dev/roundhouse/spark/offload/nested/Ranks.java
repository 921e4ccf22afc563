package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.elementOf;
import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.stream.IntStream;

/** Stand-ins that hold no null and no NaN, and that Trino orders as Spark orders the values themselves. */
final class Ranks {
    private Ranks() {}

    /** An array of one element, or of none for a null, which so comes first. */
    static Sql of(Sql value, Scope scope) {
        Sql present = Elements.single(ofPresent(value, scope));
        return when(value.isNotNull(), present, array(elementOf(present), List.of()));
    }

    private static Sql ofPresent(Sql value, Scope scope) {
        if (value.isFloating()) {
            return row(
                    List.of(Keys.isNan(value), when(Keys.isNan(value), number(value.type(), 0), Keys.grouped(value))));
        } else if (value.type() instanceof Type.ArrayOf) {
            return transform(value, scope, element -> of(element, scope));
        } else if (value.type() instanceof Type.RowOf row) {
            return row(IntStream.range(0, row.fields().size())
                    .mapToObj(index -> of(value.field(index), scope))
                    .toList());
        }
        return value;
    }
}
