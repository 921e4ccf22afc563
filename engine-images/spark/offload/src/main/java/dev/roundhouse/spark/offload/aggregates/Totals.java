package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.decimal;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Scope;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Sums of whole and decimal numbers, with Spark's ways to overflow. */
record Totals(Scope scope, Aggregator group, Conversion.Mode mode) {
    private static final int MAX_DIGITS = 38;

    /** Ten billion numbers of so many digits add up without overflow. */
    private static final int SAFE_DIGITS = 28;

    private static final Type.Decimal WHOLE = new Type.Decimal(MAX_DIGITS, 0);
    private static final BigDecimal WRAP = new BigDecimal(BigInteger.ONE.shiftLeft(Long.SIZE));

    /** Adds in the order of the rows. Trino's sum in a window neither does that nor sees an overflow. */
    static Sql folded(Sql value, Scope scope, Aggregator group) {
        Sql.Name left = scope.fresh(value.type());
        Sql.Name right = scope.fresh(value.type());
        Sql add = new Sql.Lambda(List.of(left, right), left.plus(right));
        return group.column(call("reduce_agg", value.type(), value, number(value.type(), 0), add, add));
    }

    /** The result is an integer or a bigint. */
    Sql whole(Sql value, Type result) {
        if (mode == Conversion.Mode.TRY) {
            return orNull(group.input(value), result);
        } else if (!value.type().equals(Type.BIGINT) && result.equals(Type.BIGINT)) {
            return group.column(call("sum", Type.BIGINT, value.cast(Type.BIGINT)));
        } else if (mode == Conversion.Mode.LEGACY) {
            return wrapped(exact(widened(value)));
        }
        return group.extent() == Aggregator.Extent.GROUP
                ? group.column(call("sum", Type.BIGINT, value.cast(Type.BIGINT)))
                        .cast(result)
                : folded(value, scope, group);
    }

    private Sql orNull(Sql value, Type result) {
        Sql total = exact(widened(value)).tryCast(result);
        Sql gains = exact(widened(when(value.gt(integer(0)), value)));
        Sql losses = exact(widened(when(value.lt(integer(0)), value)));
        Sql mayOverflow = overflows(gains, result).or(overflows(losses, result));
        return when(total.isNotNull().and(mayOverflow), scope.giveUp(result, "a sum may overflow on the way"), total);
    }

    private static Sql overflows(Sql total, Type result) {
        return total.isNotNull().and(total.tryCast(result).isNull());
    }

    private static Sql wrapped(Sql total) {
        Sql wrap = decimal(WRAP, WRAP.precision(), 0);
        Sql rest = total.modulo(wrap).cast(WHOLE);
        return coalesce(
                total.tryCast(Type.BIGINT),
                rest.tryCast(Type.BIGINT),
                rest.minus(wrap).tryCast(Type.BIGINT),
                rest.plus(wrap).tryCast(Type.BIGINT));
    }

    static Sql widened(Sql whole) {
        return whole.cast(new Type.Decimal(19, 0));
    }

    Sql decimals(Sql value) {
        Type.Decimal type = (Type.Decimal) value.type();
        Type result = new Type.Decimal(Math.min(MAX_DIGITS, type.precision() + 10), type.scale());
        if (mode == Conversion.Mode.ANSI) {
            return exact(value).cast(result);
        }
        return type.precision() <= SAFE_DIGITS ? exact(value).tryCast(result) : inParts(group.input(value), result);
    }

    /** For an average of some rows. Whether Spark sees this sum overflow depends on the operator that it picks. */
    Sql dividend(Sql column) {
        Type.Decimal type = (Type.Decimal) column.type();
        if (type.precision() <= SAFE_DIGITS) {
            return decimals(column);
        }
        Type result = new Type.Decimal(MAX_DIGITS, type.scale());
        return coalesce(inParts(column, result), scope.giveUp(result, "the sum for an average overflows"));
    }

    /** Trino's sum fails where Spark's is null, and TRY can't catch that. So the ten highest digits are added apart. */
    private Sql inParts(Sql value, Type result) {
        int scale = ((Type.Decimal) value.type()).scale();
        BigDecimal step = BigDecimal.ONE.scaleByPowerOfTen(SAFE_DIGITS - scale);
        Sql unit = decimal(step, Math.max(SAFE_DIGITS + 1 - scale, step.scale()), Math.max(0, step.scale()));
        Sql large = call("abs", value.type(), value).ge(unit);
        if (group.distinct()) {
            return exact(when(large, scope.giveUp(value.type(), "a sum of distinct values may overflow"), value));
        }
        Sql rest = value.modulo(unit).cast(value.type());
        Sql units = value.minus(rest).cast(Type.DOUBLE).divide(unit.cast(Type.DOUBLE));
        Sql high = group.column(call("sum", Type.BIGINT, when(large, units.cast(Type.BIGINT))));
        Sql low = exact(when(large, rest, value));
        Sql total = high.cast(new Type.Decimal(10, 0))
                .times(unit)
                .cast(result)
                .plus(low)
                .cast(result);
        return when(high.isNull(), low, call("TRY", result, total));
    }

    private Sql exact(Sql value) {
        return group.column(call("sum", new Type.Decimal(MAX_DIGITS, ((Type.Decimal) value.type()).scale()), value));
    }
}
