package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Frame;
import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedFollowing$;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.unsafe.types.CalendarInterval;

/** Spark's frames, whose offsets have a sign, as Trino's, whose offsets have a direction. */
final class Frames {
    private static final long MICROS_PER_MILLI = 1000;
    private static final long MICROS_PER_DAY = Duration.ofDays(1).toMillis() * MICROS_PER_MILLI;
    private static final Map<Type, Long> GREATEST = Map.of(
            Type.TINYINT, (long) Byte.MAX_VALUE,
            Type.SMALLINT, (long) Short.MAX_VALUE,
            Type.INTEGER, (long) Integer.MAX_VALUE,
            Type.BIGINT, Long.MAX_VALUE);

    /** A frame, with the key that its offsets are added to. */
    record Ranged(SortKey key, Frame frame) {}

    private Frames() {}

    static Frame ofRows(SpecifiedWindowFrame frame, Scope scope) {
        return frame(Frame.Unit.ROWS, frame, bound -> offset(bound, scope), size -> bigint(size.longValueExact()));
    }

    static Frame ofPeers(SpecifiedWindowFrame frame) {
        return frame(Frame.Unit.RANGE, frame, bound -> BigDecimal.ZERO, size -> bigint(0));
    }

    static Ranged ofValues(SpecifiedWindowFrame frame, SortOrder order, Scope scope) {
        Sql key = scope.of(order.child());
        List<Expression> bounds = asJava(frame.valueBoundary());
        DataType unit = bounds.get(0).dataType();
        Type type = key.type();
        Function<BigDecimal, Sql> size;
        if (type.equals(Type.DATE) && unit instanceof YearMonthIntervalType) {
            size = months -> new Sql.Literal(Type.UNSTATED, Period.ofMonths(months.intValueExact()));
        } else if (type.equals(Type.DATE)) {
            key = call("date_diff", Type.BIGINT, text("day"), new Sql.Literal(type, LocalDate.EPOCH), key);
            size = days -> bigint(days.longValueExact() / (unit instanceof DayTimeIntervalType ? MICROS_PER_DAY : 1));
        } else if (type.equals(Type.TIMESTAMP) || type.equals(Type.INSTANT)) {
            size = micros -> duration(micros.longValueExact(), unit, type, scope);
        } else if (key.isFloating()) {
            key = when(Keys.isNan(key), scope.giveUp(type, "a RANGE frame met NaN"), Keys.grouped(key));
            size = value -> number(type, value.doubleValue());
        } else {
            List<BigDecimal> steps = bounds.stream()
                    .map(bound -> order.isAscending()
                            ? offset(bound, scope)
                            : offset(bound, scope).negate())
                    .toList();
            if (type instanceof Type.Decimal digits) {
                key = digits.precision() < DecimalType.MAX_PRECISION() ? key : bounded(key, steps, scope);
            } else {
                key = bounded(key, steps, scope).cast(Type.BIGINT);
            }
            size = value -> literal(value, type);
        }
        return new Ranged(
                new SortKey(key, order.isAscending(), order.nullOrdering().equals(NullsFirst$.MODULE$)),
                frame(Frame.Unit.RANGE, frame, bound -> offset(bound, scope), size));
    }

    /** Spark's bound wraps around or fails, but only if it has rows left to compare it with. */
    private static Sql bounded(Sql key, List<BigDecimal> steps, Scope scope) {
        BigDecimal greatest = key.type() instanceof Type.Decimal type
                ? new BigDecimal(BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE), type.scale())
                : BigDecimal.valueOf(Objects.requireNonNull(GREATEST.get(key.type())));
        if (steps.stream().anyMatch(step -> step.abs().compareTo(greatest) > 0)) {
            throw Untranslatable.operator("A RANGE frame with the least number as its offset");
        }
        List<Sql> overflows = steps.stream()
                .filter(step -> step.signum() != 0)
                .map(step -> step.signum() > 0
                        ? key.gt(literal(greatest.subtract(step), key.type()))
                        : key.lt(literal(greatest.add(step).negate(), key.type())))
                .toList();
        return overflows.isEmpty()
                ? key
                : when(Build.any(overflows), scope.giveUp(key.type(), "the bound of a RANGE frame overflows"), key);
    }

    private static Sql literal(BigDecimal value, Type type) {
        return type instanceof Type.Decimal ? new Sql.Literal(type, value) : bigint(value.longValueExact());
    }

    /** Spark adds whole days on the clock of the session's zone. */
    private static Sql duration(long micros, DataType unit, Type key, Scope scope) {
        ZoneId zone = DateTimeUtils.getZoneId(scope.settings().sessionLocalTimeZone());
        if (unit instanceof YearMonthIntervalType
                || micros % MICROS_PER_MILLI != 0
                || (micros >= MICROS_PER_DAY
                        && key.equals(Type.INSTANT)
                        && !zone.getRules().isFixedOffset())) {
            throw unsupportedOffset();
        }
        return call("parse_duration", Type.UNSTATED, text("1ms")).times(bigint(micros / MICROS_PER_MILLI));
    }

    private static BigDecimal offset(Expression bound, Scope scope) {
        Object value = scope.constant(bound, bound).orElseThrow(Frames::unsupportedOffset);
        if (value instanceof Decimal number) {
            return number.toJavaBigDecimal();
        } else if (value instanceof CalendarInterval time && time.months == 0 && time.days == 0) {
            return BigDecimal.valueOf(time.microseconds);
        } else if (value instanceof Long number) {
            return BigDecimal.valueOf(number);
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new BigDecimal(number.doubleValue());
        }
        throw unsupportedOffset();
    }

    private static Untranslatable unsupportedOffset() {
        return Untranslatable.operator("A frame with this offset");
    }

    private static Frame frame(
            Frame.Unit unit,
            SpecifiedWindowFrame frame,
            Function<Expression, BigDecimal> offset,
            Function<BigDecimal, Sql> size) {
        Frame.Bound start = bound(frame.lower(), offset, size);
        Frame.Bound end = bound(frame.upper(), offset, size);
        if (start.kind().compareTo(end.kind()) <= 0) {
            return new Frame(unit, start, end);
        }
        // Trino takes an empty frame only if both ends are on the same side of the row.
        Sql zero = size.apply(BigDecimal.ZERO);
        if (start.kind() == Frame.Kind.CURRENT_ROW) {
            return new Frame(unit, new Frame.Bound(end.kind(), zero), end);
        } else if (end.kind() == Frame.Kind.CURRENT_ROW) {
            return new Frame(unit, start, new Frame.Bound(start.kind(), zero));
        }
        throw unsupportedOffset();
    }

    private static Frame.Bound bound(
            Expression bound, Function<Expression, BigDecimal> offset, Function<BigDecimal, Sql> size) {
        if (bound instanceof UnboundedPreceding$) {
            return new Frame.Bound(Frame.Kind.UNBOUNDED_PRECEDING, null);
        } else if (bound instanceof UnboundedFollowing$) {
            return new Frame.Bound(Frame.Kind.UNBOUNDED_FOLLOWING, null);
        }
        BigDecimal value = bound instanceof CurrentRow$ ? BigDecimal.ZERO : offset.apply(bound);
        return value.signum() == 0
                ? new Frame.Bound(Frame.Kind.CURRENT_ROW, null)
                : new Frame.Bound(
                        value.signum() < 0 ? Frame.Kind.PRECEDING : Frame.Kind.FOLLOWING, size.apply(value.abs()));
    }
}
