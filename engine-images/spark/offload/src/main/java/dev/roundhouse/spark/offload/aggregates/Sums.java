package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.decimal;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.numbers.Decimals;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrAvgX;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrAvgY;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.optimizer.DecimalAggregates;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataTypes;

final class Sums {
    /** Spark's optimizer averages decimals of up to so many digits as doubles. */
    private static final int DIGITS_AS_DOUBLE = 11;

    static final Family FAMILY = new Family("Sums and averages")
            .aggregate(Sum.class, "`sum`, `try_sum`", Sums::sum)
            .limits("Floating-point sums that are compared with each other for equality. `try_sum` gives up if only"
                    + " some orders of the rows overflow. Outside ANSI mode, `DISTINCT` gives up on a decimal of over"
                    + " 28 digits, and a sum of `INT` past the range of `BIGINT` (over 4 billion rows) fails on Trino"
                    + " where Spark's wraps around.")
            .aggregate(Average.class, "`avg`, `mean`, `try_avg`", Sums::average)
            .limits("As for `sum`. Gives up if a sum of decimals comes near 38 digits.")
            .aggregate(RegrAvgX.class, "`regr_avgx`", Counts::replaced)
            .aggregate(RegrAvgY.class, "`regr_avgy`", Counts::replaced);

    private Sums() {}

    private static Sql sum(Sum sum, Scope scope, Aggregator group) {
        Sql value = scope.of(sum.child());
        Totals totals = totals(sum.child(), sum.evalContext().evalMode().toString(), scope, group);
        if (value.isFloating()) {
            return group.extent() == Aggregator.Extent.SLIDING_FRAME
                    ? Totals.folded(value.cast(Type.DOUBLE), scope, group)
                    : group.column(call("sum", Type.DOUBLE, value.cast(Type.DOUBLE)));
        }
        return value.type() instanceof Type.Decimal
                ? totals.decimals(value)
                : totals.whole(value, Types.of(sum.dataType()));
    }

    /** Intervals never wrap around. */
    private static Totals totals(Expression value, String mode, Scope scope, Aggregator group) {
        boolean strict = value.dataType() instanceof AnsiIntervalType && mode.equals("LEGACY");
        return new Totals(scope, group, strict ? Conversion.Mode.ANSI : Conversion.Mode.valueOf(mode));
    }

    private static Sql average(Average average, Scope scope, Aggregator group) {
        Sql value = scope.of(average.child());
        Totals totals = totals(average.child(), average.evalMode().toString(), scope, group);
        if (average.dataType() instanceof AnsiIntervalType) {
            Sql interval = group.input(value);
            Sql mean = group.column(call("avg", new Type.Decimal(19, 0), Totals.widened(interval)));
            return when(totals.whole(interval, value.type()).isNotNull(), mean.cast(value.type()));
        }
        if (!(value.type() instanceof Type.Decimal type)) {
            return ofDoubles(value, scope, group);
        }

        if (type.precision() <= DIGITS_AS_DOUBLE && isRewritten(scope)) {
            BigDecimal factor = BigDecimal.TEN.pow(type.scale());
            Sql unscaled = value.times(decimal(factor, factor.precision(), 0)).cast(Type.BIGINT);
            return scope.cast(
                    ofDoubles(unscaled, scope, group).divide(number(Type.DOUBLE, factor.doubleValue())),
                    new Conversion(DataTypes.DoubleType, average.dataType(), Conversion.Mode.ANSI, ZoneOffset.UTC));
        }

        Sql term = group.input(value);
        Sql count = Counts.count(term, group);
        return when(
                count.gt(bigint(0)),
                Decimals.divide(totals.dividend(term), count, Types.of(average.dataType()), totals.mode(), scope));
    }

    private static boolean isRewritten(Scope scope) {
        return !scope.settings().optimizerExcludedRules().exists(rules -> rules.contains(DecimalAggregates.ruleName()));
    }

    /** Trino's avg of integers adds doubles, as Spark's does. */
    private static Sql ofDoubles(Sql value, Scope scope, Aggregator group) {
        if (group.extent() != Aggregator.Extent.SLIDING_FRAME) {
            return group.column(call("avg", Type.DOUBLE, value.cast(value.isFloating() ? Type.DOUBLE : Type.BIGINT)));
        }
        Sql term = group.input(value.cast(Type.DOUBLE));
        return Totals.folded(term, scope, group)
                .divide(Counts.count(term, group).cast(Type.DOUBLE));
    }
}
