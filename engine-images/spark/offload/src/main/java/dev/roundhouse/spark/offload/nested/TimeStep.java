package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.text;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Sequence;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** The step of a sequence of dates or timestamps, in a unit that Trino adds in UTC as Spark does in its zone. */
record TimeStep(String unit, long amount) {
    private static final long MICROS_PER_MILLI = 1000;
    private static final long MICROS_PER_DAY = Duration.ofDays(1).toMillis() * MICROS_PER_MILLI;

    /** A step past the end is computed too, and must not overflow. */
    private static final long MAX_YEARS = 1000;

    static TimeStep of(Sequence node, Scope scope) {
        DataType type = node.start().dataType();
        boolean dates = type.equals(DataTypes.DateType);
        ZoneId zone = type.equals(DataTypes.TimestampNTZType)
                ? ZoneOffset.UTC
                : node.zoneId().normalized();
        boolean evenDays = dates || zone instanceof ZoneOffset;
        if (node.stepOpt().isEmpty()) {
            return require(evenDays, new TimeStep("day", 1));
        }
        Expression step = node.stepOpt().get();
        long amount = scope.constant(step, node).orElse(0) instanceof Number number ? number.longValue() : 0;
        if (step.dataType() instanceof YearMonthIntervalType) {
            boolean evenMonths = dates ? hasEveryMidnightOnce(zone.getRules()) : zone.equals(ZoneOffset.UTC);
            return require(evenMonths && Math.abs(amount) <= MAX_YEARS * 12, new TimeStep("month", amount));
        }
        long days = Math.abs(amount / MICROS_PER_DAY);
        long unit = dates ? MICROS_PER_DAY : MICROS_PER_MILLI;
        return require(
                amount % unit == 0 && (evenDays || days == 0) && days <= MAX_YEARS * 366,
                new TimeStep(dates ? "day" : "millisecond", amount / unit));
    }

    /** Trino 476 adds no more units than an integer holds, which for milliseconds is 24 days. */
    Sql add(Sql units, Sql time) {
        Sql day = bigint(MICROS_PER_DAY / MICROS_PER_MILLI);
        return unit.equals("millisecond")
                ? add(unit, units.modulo(day), add("day", units.divide(day), time))
                : add(unit, units, time);
    }

    private static Sql add(String unit, Sql units, Sql time) {
        return call("date_add", time.type(), text(unit), units, time);
    }

    private static TimeStep require(boolean exact, TimeStep step) {
        if (!exact || step.amount == 0) {
            throw Untranslatable.function("sequence", "this step in this time zone");
        }
        return step;
    }

    /** Spark adds months to the instant at which a date starts, and compares that with the start of the last date. */
    private static boolean hasEveryMidnightOnce(ZoneRules rules) {
        return Stream.concat(
                        rules.getTransitions().stream(),
                        rules.getTransitionRules().stream().map(rule -> rule.createTransition(2100)))
                .allMatch(change -> change.getDateTimeBefore()
                        .minusNanos(1)
                        .toLocalDate()
                        .equals(change.getDateTimeAfter().minusNanos(1).toLocalDate()));
    }
}
