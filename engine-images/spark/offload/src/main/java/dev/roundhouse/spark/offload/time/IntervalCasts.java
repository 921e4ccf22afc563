package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_SECOND;
import static dev.roundhouse.spark.offload.time.Pieces.concat;
import static dev.roundhouse.spark.offload.time.Pieces.digits;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** As a number, an interval is a count of its last field. */
final class IntervalCasts {
    /** In the order in which Spark numbers an interval's fields. */
    private static final List<Unit> FIELDS = List.of(Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND);

    static final Family FAMILY = new Family("Casts of intervals")
            .cast(
                    "Between intervals",
                    (from, to) -> from instanceof AnsiIntervalType && to instanceof AnsiIntervalType,
                    (value, conversion, scope) -> {
                        long step = step(conversion.to());
                        return step == MICROS_PER_SECOND
                                ? value
                                : value.divide(bigint(step)).times(bigint(step)).cast(value.type());
                    })
            .cast(
                    "Interval to integer or decimal",
                    (from, to) -> from instanceof AnsiIntervalType && isExact(to),
                    IntervalCasts::toNumber)
            .cast(
                    "Integer or decimal to interval",
                    (from, to) -> isExact(from) && to instanceof AnsiIntervalType,
                    IntervalCasts::fromNumber)
            .limits(Counts.LIMIT)
            .cast(
                    "Interval to text",
                    (from, to) -> from instanceof AnsiIntervalType && to instanceof StringType,
                    IntervalCasts::toText);

    private IntervalCasts() {}

    private static boolean isExact(DataType type) {
        return type instanceof IntegralType || type instanceof DecimalType;
    }

    /** The months or microseconds in one of the last field. */
    private static long step(DataType interval) {
        return interval instanceof DayTimeIntervalType dayTime
                ? FIELDS.get(dayTime.endField()).length()
                : ((YearMonthIntervalType) interval).endField() == YearMonthIntervalType.YEAR() ? 12 : 1;
    }

    private static Sql toNumber(Sql count, Conversion conversion, Scope scope) {
        long step = step(conversion.from());
        Type type = Types.of(conversion.to());
        boolean lenient = conversion.mode() == Conversion.Mode.TRY;
        if (conversion.to() instanceof DecimalType && step == MICROS_PER_SECOND) {
            return scope.cast(
                    Counts.asSeconds(count, Counts.SECONDS.precision()),
                    new Conversion(
                            Counts.SECONDS,
                            conversion.to(),
                            lenient ? Conversion.Mode.TRY : Conversion.Mode.ANSI,
                            conversion.zone()));
        }
        Sql whole = count.divide(bigint(step));
        return lenient ? whole.tryCast(type) : whole.cast(type);
    }

    private static Sql fromNumber(Sql number, Conversion conversion, Scope scope) {
        long step = step(conversion.to());
        return TimeCasts.attempt(number, conversion, scope, value -> {
            Sql count =
                    conversion.from() instanceof DecimalType ? Counts.times(value, step) : value.times(bigint(step));
            return count.cast(Type.BIGINT).cast(Types.of(conversion.to()));
        });
    }

    private static Sql toText(Sql interval, Conversion conversion, Scope scope) {
        String fields =
                conversion.from().typeName().substring("interval".length()).toUpperCase(Locale.ROOT);
        return scope.let(
                interval.cast(Type.BIGINT),
                count -> concat(
                        when(count.lt(bigint(0)), text("INTERVAL '-"), text("INTERVAL '")),
                        conversion.from() instanceof DayTimeIntervalType type
                                ? dayTime(count, type)
                                : yearMonth(count, (YearMonthIntervalType) conversion.from()),
                        text("'" + fields)));
    }

    private static Sql yearMonth(Sql months, YearMonthIntervalType type) {
        return type.startField() == type.endField()
                ? unsigned(months.divide(bigint(step(type))))
                : concat(unsigned(months.divide(bigint(12))), text("-"), unsigned(months.modulo(bigint(12))));
    }

    private static Sql dayTime(Sql micros, DayTimeIntervalType type) {
        Unit first = FIELDS.get(type.startField());
        Sql leading = micros.divide(bigint(first.length()));
        List<Sql> parts = new ArrayList<>();
        if (first != Unit.DAY) {
            parts.add(when(call("abs", Type.BIGINT, leading).lt(bigint(10)), text("0"), text("")));
        }
        parts.add(unsigned(leading));
        for (int index = type.startField() + 1; index <= type.endField(); index++) {
            parts.add(text(FIELDS.get(index) == Unit.HOUR ? " " : ":"));
            parts.add(padded(Intervals.within(micros, FIELDS.get(index - 1), FIELDS.get(index)), 2));
        }
        if (step(type) == MICROS_PER_SECOND) {
            parts.add(Pieces.withoutTrailingZeros(
                    concat(text("."), padded(micros.modulo(bigint(MICROS_PER_SECOND)), 6))));
        }
        return concat(parts.toArray(Sql[]::new));
    }

    private static Sql unsigned(Sql number) {
        return digits(call("abs", Type.BIGINT, number));
    }

    private static Sql padded(Sql number, int width) {
        return call("lpad", Type.VARCHAR, unsigned(number), integer(width), text("0"));
    }
}
