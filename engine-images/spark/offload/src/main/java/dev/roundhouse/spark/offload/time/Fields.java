package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_MINUTE;
import static dev.roundhouse.spark.offload.time.Clock.field;
import static dev.roundhouse.spark.offload.time.Clock.microOfDay;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.DayName;
import org.apache.spark.sql.catalyst.expressions.DayOfMonth;
import org.apache.spark.sql.catalyst.expressions.DayOfWeek;
import org.apache.spark.sql.catalyst.expressions.DayOfYear;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Extract;
import org.apache.spark.sql.catalyst.expressions.Hour;
import org.apache.spark.sql.catalyst.expressions.Minute;
import org.apache.spark.sql.catalyst.expressions.Month;
import org.apache.spark.sql.catalyst.expressions.MonthName;
import org.apache.spark.sql.catalyst.expressions.Quarter;
import org.apache.spark.sql.catalyst.expressions.Second;
import org.apache.spark.sql.catalyst.expressions.SecondWithFraction;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.expressions.WeekDay;
import org.apache.spark.sql.catalyst.expressions.WeekOfYear;
import org.apache.spark.sql.catalyst.expressions.Year;
import org.apache.spark.sql.catalyst.expressions.YearOfWeek;

final class Fields {
    static final Family FAMILY = new Family("Fields of dates and timestamps")
            .replaced(Extract.class, "`extract`, `date_part`, `datepart`")
            .function(Year.class, "`year`", ofDate(date -> field("year", date)))
            .function(YearOfWeek.class, "`extract(YEAROFWEEK FROM ...)`", ofDate(date -> field("year_of_week", date)))
            .function(Quarter.class, "`quarter`", ofDate(date -> field("quarter", date)))
            .function(Month.class, "`month`", ofDate(date -> field("month", date)))
            .function(WeekOfYear.class, "`weekofyear`", ofDate(date -> field("week", date)))
            .function(DayOfYear.class, "`dayofyear`", ofDate(date -> field("day_of_year", date)))
            .function(DayOfMonth.class, "`day`, `dayofmonth`", ofDate(date -> field("day", date)))
            .function(DayOfWeek.class, "`dayofweek`", ofDate(Pieces::dayFromSunday))
            .function(
                    WeekDay.class,
                    "`weekday`",
                    ofDate(date -> field("day_of_week", date).minus(integer(1))))
            .function(MonthName.class, "`monthname`", (node, scope) -> Pieces.monthName(scope.of(node.child()), false))
            .function(DayName.class, "`dayname`", (node, scope) -> Pieces.dayName(scope.of(node.child()), false))
            .function(
                    Hour.class,
                    "`hour`",
                    (node, scope) ->
                            field("hour", local(node, node.child(), scope)).cast(Type.INTEGER))
            .function(
                    Minute.class,
                    "`minute`",
                    (node, scope) ->
                            field("minute", local(node, node.child(), scope)).cast(Type.INTEGER))
            .function(
                    Second.class,
                    "`second`",
                    (node, scope) ->
                            field("second", local(node, node.child(), scope)).cast(Type.INTEGER))
            .function(
                    SecondWithFraction.class,
                    "`extract(SECOND FROM ...)`",
                    (node, scope) -> Counts.asSeconds(
                            microOfDay(local(node, node.child(), scope), scope).modulo(bigint(MICROS_PER_MINUTE)), 8));

    private Fields() {}

    private static <E extends Expression> BiFunction<E, Scope, Sql> ofDate(UnaryOperator<Sql> field) {
        return (node, scope) -> field.apply(scope.of(node.children().head())).cast(Type.INTEGER);
    }

    private static Sql local(TimeZoneAwareExpression function, Expression timestamp, Scope scope) {
        return Zone.of(function, timestamp, scope).local(scope.of(timestamp));
    }
}
