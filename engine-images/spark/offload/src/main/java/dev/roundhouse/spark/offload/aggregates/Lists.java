package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;

/** Aggregates that give an array. */
final class Lists {
    private static final String BLIND = "`sort_array`, `size`, `array_contains`, `array_min` or `array_max`";

    static final Family FAMILY = new Family("Collected values")
            .aggregate(CollectList.class, "`collect_list`, `array_agg`", Lists::list)
            .limits("Where `first` is, unless only " + BLIND + " reads it.")
            .aggregate(CollectSet.class, "`collect_set`", Lists::set)
            .limits("Unless only " + BLIND + " reads it. Floating-point numbers, arrays, structs.");

    private Lists() {}

    private static Sql list(CollectList list, Scope scope, Aggregator group) {
        Sql value = group.input(scope.of(list.child()));
        if (ArrayUse.ignoresOrder(list, scope.statement().plan())) {
            return orEmpty(present(value, scope, group));
        }
        // A map drops the rows whose key is null.
        Sql place = Picks.place(value, true, "collect_list", group);
        Sql byPlace = group.column(call("map_agg", new Type.MapOf(Type.BIGINT, value.type()), place, value));
        Type places = new Type.ArrayOf(Type.BIGINT);
        return orEmpty(call(
                "transform",
                new Type.ArrayOf(value.type()),
                call("array_sort", places, call("map_keys", places, byPlace)),
                scope.lambda(Type.BIGINT, key -> call("element_at", value.type(), byPlace, key))));
    }

    private static Sql set(CollectSet set, Scope scope, Aggregator group) {
        Sql value = scope.of(set.child());
        if (value.isFloating() || Keys.isNested(value.type())) {
            throw Untranslatable.function("collect_set", "floating-point numbers, arrays or structs");
        }
        if (!ArrayUse.ignoresOrder(set, scope.statement().plan())) {
            throw Picks.unordered("collect_set");
        }
        Sql members = group.column(call("map_agg", new Type.MapOf(value.type(), Type.BOOLEAN), value, Build.TRUE));
        return orEmpty(call("map_keys", new Type.ArrayOf(value.type()), members));
    }

    /** The values that are not null, in any order. Null if there is no row. */
    static Sql present(Sql value, Scope scope, Aggregator group) {
        Type type = new Type.ArrayOf(value.type());
        return call(
                "filter",
                type,
                group.column(call("array_agg", type, value)),
                scope.lambda(value.type(), Sql::isNotNull));
    }

    private static Sql orEmpty(Sql values) {
        return coalesce(values, array(((Type.ArrayOf) values.type()).element(), List.of()));
    }
}
