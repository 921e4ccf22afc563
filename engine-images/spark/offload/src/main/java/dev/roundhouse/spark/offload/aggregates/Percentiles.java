package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.Median;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileBase;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileCont;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileDisc;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataTypes;

/** Exact percentiles, from the sorted values of each group. */
record Percentiles(PercentileBase function, Scope scope) {
    private static final String LIMITS = "Intervals, and frequencies. Gives up on -0.0.";

    static final Family FAMILY = new Family("Percentiles")
            .aggregate(Percentile.class, "`percentile`", Percentiles::of)
            .limits(LIMITS)
            .aggregate(Median.class, "`median`", Counts::replaced)
            .limits(LIMITS)
            .aggregate(PercentileCont.class, "`percentile_cont`", Counts::replaced)
            .limits(LIMITS)
            .aggregate(PercentileDisc.class, "`percentile_disc`", Percentiles::of)
            .limits(LIMITS);

    private static Sql of(PercentileBase function, Scope scope, Aggregator group) {
        if (function.child().dataType() instanceof AnsiIntervalType
                || !(function.frequencyExpression() instanceof Literal frequency
                        && frequency.value() instanceof Number times
                        && times.longValue() == 1)) {
            throw Untranslatable.function(function.prettyName(), "intervals or frequencies");
        }
        Sql value = group.input(scope.of(function.child()));
        if (value.isFloating()) {
            // Which zero comes first is up to Spark's hash table.
            value = when(Keys.isNegativeZero(value), scope.giveUp(value.type(), "a percentile met -0.0"), value);
        }
        Sql present = Lists.present(value, scope, group);
        Sql sorted = call("array_sort", present.type(), present);
        return scope.evaluated(
                List.of(function.reverse() ? call("reverse", sorted.type(), sorted) : sorted),
                bound -> new Percentiles(function, scope).results(bound.get(0)));
    }

    private Sql results(Sql values) {
        Sql count = call("cardinality", Type.BIGINT, values);
        Sql shares = scope.of(function.percentageExpression());
        if (!(shares.type() instanceof Type.ArrayOf)) {
            return when(count.gt(bigint(0)), at(shares, values, count));
        }
        // Spark reads a null share as 0.
        Sql each = scope.lambda(Type.DOUBLE, share -> at(coalesce(share, number(Type.DOUBLE, 0)), values, count));
        Sql any =
                count.gt(bigint(0)).and(call("cardinality", Type.BIGINT, shares).gt(bigint(0)));
        return when(any, call("transform", shares.type(), shares, each));
    }

    private Sql at(Sql share, Sql values, Sql count) {
        if (function instanceof PercentileDisc) {
            Sql rank = call("ceil", Type.DOUBLE, count.cast(Type.DOUBLE).times(share))
                    .cast(Type.BIGINT);
            return asDouble(values.element(call("greatest", Type.BIGINT, rank, bigint(1))));
        }
        return scope.let(count.minus(bigint(1)).cast(Type.DOUBLE).times(share), position -> {
            Sql lower = call("floor", Type.DOUBLE, position);
            Sql higher = call("ceil", Type.DOUBLE, position);
            Sql low = values.element(lower.cast(Type.BIGINT).plus(bigint(1)));
            Sql high = values.element(higher.cast(Type.BIGINT).plus(bigint(1)));
            return scope.let(
                    low,
                    high,
                    (first, second) -> when(
                            first.same(second),
                            asDouble(first),
                            higher.minus(position)
                                    .times(asDouble(first))
                                    .plus(position.minus(lower).times(asDouble(second)))));
        });
    }

    private Sql asDouble(Sql value) {
        return scope.cast(
                value,
                new Conversion(
                        function.child().dataType(), DataTypes.DoubleType, Conversion.Mode.ANSI, ZoneOffset.UTC));
    }
}
