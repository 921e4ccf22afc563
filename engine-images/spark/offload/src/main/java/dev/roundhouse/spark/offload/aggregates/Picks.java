package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import com.google.errorprone.annotations.CompileTimeConstant;
import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Comparison;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Literals;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.aggregate.AnyValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxMinBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.MinBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.PivotFirst;

/** Aggregates that give the value of one row. */
final class Picks {
    private static final String UNORDERED =
            "Outside a window, unless the rows are sorted or written in the statement. Beside a `DISTINCT` aggregate.";

    static final Family FAMILY = new Family("One row's value")
            .aggregate(Min.class, "`min`", (node, scope, group) -> extreme(scope.of(node.child()), false, group))
            .aggregate(Max.class, "`max`", (node, scope, group) -> extreme(scope.of(node.child()), true, group))
            .aggregate(MinBy.class, "`min_by`", (node, scope, group) -> by(node, false, scope, group))
            .limits("`DISTINCT`.")
            .aggregate(MaxBy.class, "`max_by`", (node, scope, group) -> by(node, true, scope, group))
            .limits("`DISTINCT`.")
            .aggregate(
                    First.class,
                    "`first`, `first_value`",
                    (node, scope, group) -> end("min_by", scope.of(node.child()), node.ignoreNulls(), "first", group))
            .limits(UNORDERED)
            .aggregate(
                    Last.class,
                    "`last`, `last_value`",
                    (node, scope, group) -> end("max_by", scope.of(node.child()), node.ignoreNulls(), "last", group))
            .limits(UNORDERED)
            .aggregate(AnyValue.class, "`any_value`", Counts::replaced)
            .limits(UNORDERED)
            .aggregate(PivotFirst.class, "`PIVOT`", Picks::pivot)
            .limits("On floating-point or binary values, or with a value twice.");

    private Picks() {}

    static Untranslatable unordered(@CompileTimeConstant String function) {
        return new Untranslatable(
                Untranslatable.Kind.ORDER, function, function + " depends on the order in which Spark has the rows.");
    }

    /** The row's position, or null for a row that does not count. */
    static Sql place(Sql value, boolean ignoreNulls, @CompileTimeConstant String function, Aggregator group) {
        Sql position = group.position().orElseThrow(() -> unordered(function));
        return ignoreNulls ? when(value.isNotNull(), position) : position;
    }

    private static Sql end(
            @CompileTimeConstant String pick,
            Sql value,
            boolean ignoreNulls,
            @CompileTimeConstant String function,
            Aggregator group) {
        Sql column = group.input(value);
        return group.column(call(pick, value.type(), column, place(column, ignoreNulls, function, group)));
    }

    private static Sql extreme(Sql value, boolean greatest, Aggregator group) {
        Type type = value.type();
        if (!value.isFloating() && !Keys.isNested(type)) {
            return group.column(call(greatest ? "max" : "min", type, value));
        }
        Sql column = group.input(value);
        if (group.extent() != Aggregator.Extent.GROUP || Keys.isNested(type)) {
            // Of 0.0 and -0.0, Spark keeps the one that comes first in the frame.
            return pick(
                    column, column, greatest, group.position().map(first -> greatest ? first.negate() : first), group);
        }
        return greatest
                ? when(
                        group.column(call("bool_or", Type.BOOLEAN, Keys.isNan(column))),
                        number(type, Double.NaN),
                        group.column(call("max", type, column)))
                : group.column(call("min", type, column));
    }

    /** Of rows that tie, Spark keeps the last. */
    private static Sql by(MaxMinBy node, boolean greatest, Scope scope, Aggregator group) {
        if (group.distinct()) {
            throw Untranslatable.function(node.prettyName(), "DISTINCT");
        }
        Sql key = group.input(scope.of(node.orderingExpr()));
        Optional<Sql> tieBreak = group.position().map(last -> greatest ? last : last.negate());
        return pick(scope.of(node.valueExpr()), key, greatest, tieBreak, group);
    }

    private static Sql pick(Sql value, Sql key, boolean greatest, Optional<Sql> tieBreak, Aggregator group) {
        List<Sql> keys = Stream.concat(
                        Keys.sorted(SortKey.ascending(key)).stream().map(SortKey::value), tieBreak.stream())
                .toList();
        Sql rank = keys.size() == 1 ? keys.get(0) : when(key.isNotNull(), row(keys));
        return group.column(call(greatest ? "max_by" : "min_by", value.type(), value, rank));
    }

    /** Spark has grouped by the pivot column already, so at most one row has each value. */
    private static Sql pivot(PivotFirst pivot, Scope scope, Aggregator group) {
        Sql column = scope.of(pivot.pivotColumn());
        Sql value = scope.of(pivot.valueColumn());
        if (column.isFloating()
                || column.type().equals(Type.VARBINARY)
                || pivot.indexSize() != pivot.pivotColumnValues().size()) {
            throw Untranslatable.function("PIVOT", "floating-point, binary or repeated values");
        }
        return array(
                value.type(),
                asJava(pivot.pivotColumnValues()).stream()
                        .map(wanted -> Comparison.same(
                                column, Literals.of(wanted, pivot.pivotColumn().dataType())))
                        .map(matches -> group.column(call("any_value", value.type(), when(matches, value))))
                        .toList());
    }
}
