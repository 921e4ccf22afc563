package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_DAY;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_MILLI;
import static dev.roundhouse.spark.offload.time.Clock.add;
import static dev.roundhouse.spark.offload.time.Clock.field;
import static dev.roundhouse.spark.offload.time.Clock.instant;
import static dev.roundhouse.spark.offload.time.Clock.micros;
import static dev.roundhouse.spark.offload.time.Clock.truncated;
import static dev.roundhouse.spark.offload.time.Clock.utc;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MonthsBetween;
import org.apache.spark.sql.catalyst.expressions.SubtractTimestamps;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.TimestampAdd;
import org.apache.spark.sql.catalyst.expressions.TimestampAddInterval;
import org.apache.spark.sql.catalyst.expressions.TimestampAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.TimestampDiff;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;

/** Days and months are added to the local time, and shorter units to the instant. Differences are of local times. */
final class TimestampArithmetic {
    static final Family FAMILY = new Family("Timestamp arithmetic")
            .function(TimestampAddInterval.class, "A timestamp plus days and time", TimestampArithmetic::plusInterval)
            .limits(Reach.LIMIT)
            .function(
                    TimestampAddYMInterval.class,
                    "A timestamp plus years and months",
                    (node, scope) -> plus(Unit.MONTH, node.interval(), node.timestamp(), node, scope))
            .limits(Reach.LIMIT)
            .function(
                    TimestampAdd.class,
                    "`timestampadd`, `dateadd` with a unit",
                    (node, scope) -> plus(
                            node.unit().equalsIgnoreCase("DAYOFYEAR") ? Unit.DAY : Unit.named(node.unit(), node),
                            node.quantity(),
                            node.timestamp(),
                            node,
                            scope))
            .limits(Reach.LIMIT)
            .function(SubtractTimestamps.class, "A timestamp minus a timestamp", (node, scope) -> {
                Zone zone = Zone.of(node, node.left(), scope);
                return elapsed(zone.local(scope.of(node.right())), zone.local(scope.of(node.left())), scope);
            })
            .function(TimestampDiff.class, "`timestampdiff`, `datediff` with a unit", TimestampArithmetic::difference)
            .function(MonthsBetween.class, "`months_between`", TimestampArithmetic::monthsBetween)
            .function(
                    TruncTimestamp.class,
                    "`date_trunc`",
                    (node, scope) -> Unit.toTruncate(node.format(), node, scope)
                            .map(unit -> truncate(unit, scope.of(node.timestamp()), Zone.of(node.zoneId(), scope)))
                            .orElse(nothing(Type.INSTANT)))
            .limits(Unit.LIMIT);

    private TimestampArithmetic() {}

    private static Sql plusInterval(TimestampAddInterval node, Scope scope) {
        Zone zone = Zone.of(node, node.start(), scope);
        Expression interval = node.interval();
        double step = Arguments.bound(interval);
        Sql start = scope.of(node.start());
        Sql end = scope.let(utc(start), Arguments.step(interval, start, scope), (time, length) -> {
            Sql days = length.divide(bigint(MICROS_PER_DAY));
            Sql rest = length.modulo(bigint(MICROS_PER_DAY));
            Sql moved = step < MICROS_PER_DAY ? time : zone.adjust(time, local -> add("day", days, local));
            return Arguments.isMultiple(interval, MICROS_PER_MILLI)
                    ? add("millisecond", rest.divide(bigint(MICROS_PER_MILLI)), moved)
                    : Clock.plusMicros(moved, rest, scope);
        });
        return Reach.moved(start.type(), end, step, scope);
    }

    private static Sql plus(
            Unit unit, Expression quantity, Expression timestamp, TimeZoneAwareExpression function, Scope scope) {
        Zone zone = Zone.of(function, timestamp, scope);
        Sql start = scope.of(timestamp);
        Sql amount = function instanceof TimestampAdd ? scope.of(quantity) : Arguments.step(quantity, start, scope);
        Sql end = scope.let(utc(start), amount, (time, count) -> {
            if (unit.isShorterThan(Unit.DAY)) {
                return when(time.isNotNull(), Clock.plusMicros(time, count.times(bigint(unit.length())), scope));
            }
            Unit base = unit.isShorterThan(Unit.MONTH) ? Unit.DAY : Unit.MONTH;
            Sql steps = count.times(bigint(unit.length() / base.length())).cast(Type.INTEGER);
            return when(time.isNotNull(), zone.adjust(time, local -> add(base.word(), steps, local)));
        });
        return Reach.moved(start.type(), end, Arguments.bound(quantity) * unit.length(), scope);
    }

    private static Sql elapsed(Sql start, Sql end, Scope scope) {
        return micros(end, scope).minus(micros(start, scope));
    }

    private static Sql difference(TimestampDiff node, Scope scope) {
        Unit unit = Unit.named(node.unit(), node);
        Zone zone = Zone.of(node, node.endTimestamp(), scope);
        Sql start = zone.local(scope.of(node.startTimestamp()));
        Sql end = zone.local(scope.of(node.endTimestamp()));
        return unit.isShorterThan(Unit.MONTH)
                ? elapsed(start, end, scope).divide(bigint(unit.length()))
                : scope.let(start, end, (from, to) -> wholeMonths(from, to, scope))
                        .divide(bigint(unit.length() / Unit.MONTH.length()));
    }

    /** Joda counts from the 31st to the end of a shorter month as a whole month, and java.time does not. */
    private static Sql wholeMonths(Sql start, Sql end, Scope scope) {
        Sql first = start.cast(Type.DATE);
        Sql lastWholeDay = add("day", elapsed(start, end, scope).divide(bigint(MICROS_PER_DAY)), first);
        UnaryOperator<Sql> position = date -> month(date).times(integer(32)).plus(field("day", date));
        return scope.let(lastWholeDay, position).minus(position.apply(first)).divide(integer(32));
    }

    private static Sql month(Sql date) {
        return field("year", date).times(integer(12)).plus(field("month", date));
    }

    private static Sql monthsBetween(MonthsBetween node, Scope scope) {
        Zone zone = Zone.of(node.zoneId(), scope);
        return scope.let(
                List.of(utc(scope.of(node.date1())), utc(scope.of(node.date2())), scope.of(node.roundOff())),
                arguments -> {
                    Sql end = arguments.get(0);
                    Sql start = arguments.get(1);
                    Sql months = scope.let(zone.date(end), zone.date(start), (last, first) -> {
                        Sql whole = month(last).minus(month(first)).cast(Type.DOUBLE);
                        Sql seconds = secondOfMonth(end, last, zone).minus(secondOfMonth(start, first, zone));
                        return when(
                                field("day", last)
                                        .eq(field("day", first))
                                        .or(endsMonth(last).and(endsMonth(first))),
                                whole,
                                whole.plus(seconds.divide(number(Type.DOUBLE, 31 * 86_400.0))));
                    });
                    Sql scale = number(Type.DOUBLE, 1e8);
                    Sql rounds = arguments.get(2);
                    return scope.let(
                            months,
                            exact -> when(
                                    rounds,
                                    call(
                                                    "floor",
                                                    Type.DOUBLE,
                                                    exact.times(scale).plus(number(Type.DOUBLE, 0.5)))
                                            .divide(scale),
                                    when(rounds.not(), exact)));
                });
    }

    private static Sql secondOfMonth(Sql utc, Sql date, Zone zone) {
        return field("day", date)
                .times(integer(86_400))
                .plus(Clock.seconds(utc))
                .minus(Clock.seconds(zone.startOfDay(date)));
    }

    private static Sql endsMonth(Sql date) {
        return date.eq(call("last_day_of_month", Type.DATE, date));
    }

    private static Sql truncate(Unit unit, Sql instant, Zone zone) {
        if (unit == Unit.MICROSECOND) {
            return instant;
        } else if (zone.isUtc() || unit.isShorterThan(Unit.MINUTE)) {
            return truncated(unit.word(), instant);
        }
        return instant(
                unit.isShorterThan(Unit.WEEK)
                        ? zone.adjust(utc(instant), local -> truncated(unit.word(), local))
                        : zone.startOfDay(truncated(unit.word(), zone.date(instant))));
    }
}
