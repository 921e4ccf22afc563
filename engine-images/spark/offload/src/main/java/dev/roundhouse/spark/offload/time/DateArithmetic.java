package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Build.wrapped;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_DAY;
import static dev.roundhouse.spark.offload.time.Clock.add;
import static dev.roundhouse.spark.offload.time.Clock.truncated;
import static dev.roundhouse.spark.offload.time.Days.epochDay;
import static dev.roundhouse.spark.offload.time.Days.fromEpochDay;
import static dev.roundhouse.spark.offload.time.Pieces.concat;
import static dev.roundhouse.spark.offload.time.Pieces.digits;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.time.LocalDate;
import java.util.List;
import org.apache.spark.SparkIllegalArgumentException;
import org.apache.spark.sql.catalyst.expressions.AddMonths;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.DateDiff;
import org.apache.spark.sql.catalyst.expressions.DateFromUnixDate;
import org.apache.spark.sql.catalyst.expressions.DateSub;
import org.apache.spark.sql.catalyst.expressions.DatetimeSub;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LastDay;
import org.apache.spark.sql.catalyst.expressions.MakeDate;
import org.apache.spark.sql.catalyst.expressions.NextDay;
import org.apache.spark.sql.catalyst.expressions.SubtractDates;
import org.apache.spark.sql.catalyst.expressions.TruncDate;
import org.apache.spark.sql.catalyst.expressions.UnixDate;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.unsafe.types.UTF8String;

final class DateArithmetic {
    private static final int DAYS_IN_400_YEARS = 146_097;
    private static final int MAX_YEAR = LocalDate.MAX.getYear();

    static final Family FAMILY = new Family("Date arithmetic")
            .function(
                    DateAdd.class,
                    "`date_add`, `dateadd`, a date plus days",
                    (node, scope) ->
                            fromEpochDay(wrapped(days(node.startDate(), scope).plus(scope.of(node.days())))))
            .function(
                    DateSub.class,
                    "`date_sub`, a date minus days",
                    (node, scope) ->
                            fromEpochDay(wrapped(days(node.startDate(), scope).minus(scope.of(node.days())))))
            .function(AddMonths.class, "`add_months`", DateArithmetic::plusMonths)
            .function(DateAddYMInterval.class, "A date plus years and months", DateArithmetic::plusMonths)
            .replaced(DatetimeSub.class, "A date or a timestamp minus an interval")
            .function(
                    DateDiff.class,
                    "`datediff`, `date_diff`",
                    (node, scope) -> wrapped(difference(node, scope)).cast(Type.INTEGER))
            .function(
                    SubtractDates.class,
                    "A date minus a date",
                    (node, scope) -> difference(node, scope).times(bigint(MICROS_PER_DAY)))
            .function(
                    LastDay.class,
                    "`last_day`",
                    (node, scope) -> Days.wrappedDate(call("last_day_of_month", Type.DATE, scope.of(node.child()))))
            .function(NextDay.class, "`next_day`", DateArithmetic::nextDay)
            .limits("A day that is not a constant, or not a day's name.")
            .function(TruncDate.class, "`trunc`", DateArithmetic::truncate)
            .limits(Unit.LIMIT)
            .function(
                    MakeDate.class,
                    "`make_date`",
                    (node, scope) -> scope.let(scope.of(node.children()), parts -> make(parts, node.failOnError())))
            .function(
                    UnixDate.class,
                    "`unix_date`",
                    (node, scope) -> days(node.child(), scope).cast(Type.INTEGER))
            .function(
                    DateFromUnixDate.class,
                    "`date_from_unix_date`",
                    (node, scope) -> fromEpochDay(scope.of(node.child())));

    private DateArithmetic() {}

    private static Sql days(Expression date, Scope scope) {
        return epochDay(scope.of(date));
    }

    private static Sql difference(BinaryExpression node, Scope scope) {
        return days(node.left(), scope).minus(days(node.right(), scope));
    }

    private static Sql plusMonths(BinaryExpression node, Scope scope) {
        Sql date = scope.of(node.left());
        return Days.checkedDate(add("month", Arguments.step(node.right(), date, scope), date));
    }

    private static Sql nextDay(NextDay node, Scope scope) {
        UTF8String name = UTF8String.fromString(Arguments.word(node.dayOfWeek(), node, scope));
        try {
            return following(days(node.startDate(), scope), DateTimeUtils.getDayOfWeekFromString(name), scope);
        } catch (SparkIllegalArgumentException e) {
            throw Untranslatable.function(node.prettyName(), "an unknown day");
        }
    }

    /** The first later date whose count of days leaves this remainder of 7. */
    private static Sql following(Sql epochDay, int remainder, Scope scope) {
        Sql week = integer(7);
        return fromEpochDay(wrapped(scope.let(
                epochDay,
                day -> day.plus(integer(1))
                        .plus(wrapped(integer(remainder - 1).minus(day))
                                .modulo(week)
                                .plus(week)
                                .modulo(week)))));
    }

    private static Sql truncate(TruncDate node, Scope scope) {
        Sql date = scope.of(node.date());
        return Unit.toTruncate(node.format(), node, scope)
                .map(unit -> switch (unit) {
                    case WEEK -> following(wrapped(epochDay(date).minus(integer(7))), 4, scope);
                    case MONTH, YEAR -> Days.wrappedDate(truncated(unit.word(), date));
                    case QUARTER -> Days.checkedDate(truncated(unit.word(), date));
                    default -> nothing(Type.DATE);
                })
                .orElse(nothing(Type.DATE));
    }

    /** The calendar repeats every 400 years, so an invalid day is told apart from a year that overflows. */
    private static Sql make(List<Sql> parts, boolean strict) {
        Sql year = parts.get(0);
        Sql nearYear = year.modulo(integer(400)).plus(integer(2000));
        Sql near = concat(digits(nearYear), text("-"), digits(parts.get(1)), text("-"), digits(parts.get(2)))
                .tryCast(Type.DATE);
        Sql cycles = year.divide(integer(400)).minus(integer(5));
        Sql date = when(
                year.ge(integer(-MAX_YEAR)).and(year.le(integer(MAX_YEAR))),
                fromEpochDay(epochDay(near)
                        .plus(cycles.times(bigint(DAYS_IN_400_YEARS)))
                        .cast(Type.INTEGER)));
        Sql given = Build.all(parts.stream().map(Sql::isNotNull).toList());
        return strict ? coalesce(date, when(given, raise(Type.DATE, "A field of the date is out of range"))) : date;
    }
}
