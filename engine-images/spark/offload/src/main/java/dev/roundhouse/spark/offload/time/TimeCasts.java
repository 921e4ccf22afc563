package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_SECOND;
import static dev.roundhouse.spark.offload.time.Clock.fromMicros;
import static dev.roundhouse.spark.offload.time.Clock.instant;
import static dev.roundhouse.spark.offload.time.Clock.micros;
import static dev.roundhouse.spark.offload.time.Clock.utc;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

final class TimeCasts {
    private static final String WORDS = "The constants `'epoch'`, `'now'`, `'today'`, `'tomorrow'` and `'yesterday'`.";

    static final Family FAMILY = new Family("Casts of dates and timestamps")
            .cast("Text to date", (from, to) -> from instanceof StringType && to instanceof DateType, TextCasts::toDate)
            .limits(WORDS)
            .cast(
                    "Text to timestamp",
                    (from, to) -> from instanceof StringType && isTimestamp(to),
                    TextCasts::toTimestamp)
            .limits(WORDS
                    + " Gives up on a time without a date, a zone's name other than UTC, a year that is not four digits,"
                    + " and other text that only starts like a timestamp.")
            .cast(
                    "Date or timestamp to text",
                    (from, to) -> isTime(from) && to instanceof StringType,
                    TextCasts::toText)
            .cast(
                    "Between `DATE`, `TIMESTAMP` and `TIMESTAMP_NTZ`",
                    (from, to) -> isTime(from) && isTime(to),
                    TimeCasts::between)
            .limits("A column cast to or from `TIMESTAMP` in a statement that has a constant at a clock change."
                    + " For `DATE`, only changes that repeat or leave out a date count."
                    + " Trino fails on a `TIMESTAMP` beyond the year 70,000.")
            .cast(
                    "Timestamp to number or boolean",
                    (from, to) -> from instanceof TimestampType && isNumber(to),
                    TimeCasts::toNumber)
            .cast(
                    "Number or boolean to timestamp",
                    (from, to) -> isNumber(from) && to instanceof TimestampType,
                    TimeCasts::fromNumber)
            .limits(Counts.LIMIT + " " + Reach.LIMIT)
            .cast(
                    "Date to number or boolean, which is null",
                    (from, to) -> from instanceof DateType && isNumber(to),
                    (value, conversion, scope) -> when(value.isNull(), nothing(Types.of(conversion.to()))));

    private TimeCasts() {}

    private static boolean isTimestamp(DataType type) {
        return type instanceof TimestampType || type instanceof TimestampNTZType;
    }

    private static boolean isTime(DataType type) {
        return type instanceof DateType || isTimestamp(type);
    }

    private static boolean isNumber(DataType type) {
        return type instanceof NumericType || type instanceof BooleanType;
    }

    /** For a cast that fails on overflow whether ANSI mode is on or off. */
    static Sql attempt(Sql value, Conversion conversion, Scope scope, UnaryOperator<Sql> cast) {
        if (conversion.mode() != Conversion.Mode.TRY) {
            return cast.apply(value);
        }
        return scope.evaluated(List.of(value), values -> {
            Sql result = cast.apply(values.get(0));
            return call("TRY", result.type(), result);
        });
    }

    private static Sql between(Sql value, Conversion conversion, Scope scope) {
        boolean zoned = conversion.from() instanceof TimestampType || conversion.to() instanceof TimestampType;
        Zone zone = Zone.of(zoned ? conversion.zone() : ZoneOffset.UTC, scope);
        if (conversion.to() instanceof DateType) {
            return zone.date(value);
        } else if (conversion.from() instanceof DateType) {
            return Clock.as(Types.of(conversion.to()), attempt(value, conversion, scope, zone::startOfDay));
        }
        return conversion.to() instanceof TimestampType ? instant(zone.toUtc(value)) : zone.local(value);
    }

    private static Sql toNumber(Sql instant, Conversion conversion, Scope scope) {
        Type type = Types.of(conversion.to());
        if (conversion.to() instanceof IntegralType) {
            Sql seconds = Clock.seconds(utc(instant));
            return conversion.mode() == Conversion.Mode.ANSI ? seconds.cast(type) : seconds.tryCast(type);
        }
        Sql micros = micros(utc(instant), scope);
        if (conversion.to() instanceof DecimalType) {
            return scope.cast(
                    Counts.asSeconds(micros, Counts.SECONDS.precision()),
                    conversion.of(Counts.SECONDS, conversion.to()));
        }
        return conversion.to() instanceof BooleanType
                ? micros.ne(bigint(0))
                : micros.cast(Type.DOUBLE).divide(bigint(MICROS_PER_SECOND)).cast(type);
    }

    private static Sql fromNumber(Sql number, Conversion conversion, Scope scope) {
        return conversion.from() instanceof BooleanType
                ? instant(fromMicros(number.cast(Type.BIGINT), scope))
                : Instants.ofSeconds(number, Arguments.bound(number), conversion.mode() == Conversion.Mode.ANSI, scope);
    }
}
