package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.text;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateAddYMInterval;
import org.apache.spark.sql.catalyst.expressions.DatetimeSub;
import org.apache.spark.sql.catalyst.expressions.Extract;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalDays;
import org.apache.spark.sql.catalyst.expressions.Year;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StringType;

public final class TimeFamilies {
    private static final Family DATES = new Family("Dates")
            .cast(
                    "Text to date",
                    (from, to) -> from instanceof StringType && to instanceof DateType,
                    (value, conversion, scope) -> {
                        if (value instanceof Sql.Literal literal
                                && String.valueOf(literal.value()).matches("\\d{4}-\\d\\d?-\\d\\d?")) {
                            return value.tryCast(Type.DATE);
                        }
                        throw Untranslatable.function("cast", "text that is not a plain date");
                    })
            .function(
                    DateAdd.class,
                    "`date_add`",
                    (node, scope) ->
                            call("date_add", Type.DATE, text("day"), scope.of(node.days()), scope.of(node.startDate())))
            .function(
                    DateAddYMInterval.class,
                    "A date plus months",
                    (node, scope) -> call(
                            "date_add", Type.DATE, text("month"), scope.of(node.interval()), scope.of(node.date())))
            .function(
                    ExtractANSIIntervalDays.class,
                    "Days of an interval",
                    (node, scope) -> scope.of(node.child())
                            .divide(bigint(86_400_000_000L))
                            .cast(Type.INTEGER))
            .replaced(DatetimeSub.class, "A date minus an interval")
            .replaced(Extract.class, "`extract`")
            .function(
                    Year.class,
                    "`year`",
                    (node, scope) ->
                            call("year", Type.BIGINT, scope.of(node.child())).cast(Type.INTEGER));

    private TimeFamilies() {}

    public static List<Family> all() {
        return List.of(DATES);
    }
}
