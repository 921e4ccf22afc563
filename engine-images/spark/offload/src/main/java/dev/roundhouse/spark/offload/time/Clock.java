package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.time.Days.epochDay;

import com.google.errorprone.annotations.CompileTimeConstant;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import java.time.LocalDate;

/**
 * Arithmetic on timestamps without a zone, which have the same range on both engines. An instant is computed as the
 * time that a clock in UTC shows. Trino's own functions stop at milliseconds.
 */
final class Clock {
    static final long MICROS_PER_MILLI = 1_000;
    static final long MICROS_PER_SECOND = 1_000_000;
    static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    private static final Sql EPOCH = new Sql.Literal(Type.TIMESTAMP, LocalDate.EPOCH.atStartOfDay());
    private static final Sql UTC = text("UTC");
    private static final String WITH_ZONE = "with_timezone";

    private Clock() {}

    /** Of an instant, or of a timestamp without a zone, which stays as it is. */
    static Sql utc(Sql timestamp) {
        return timestamp instanceof Sql.Call call && call.function().equals(WITH_ZONE)
                ? call.arguments().get(0)
                : timestamp.cast(Type.TIMESTAMP);
    }

    static Sql instant(Sql utc) {
        return call(WITH_ZONE, Type.INSTANT, utc, UTC);
    }

    /** The inverse of {@link #utc}. */
    static Sql as(Type type, Sql utc) {
        return type.equals(Type.INSTANT) ? instant(utc) : utc;
    }

    static Sql add(String unit, Sql count, Sql time) {
        return call("date_add", time.type(), text(unit), count, time);
    }

    static Sql truncated(String unit, Sql time) {
        return call("date_trunc", time.type(), text(unit), time);
    }

    static Sql field(@CompileTimeConstant String name, Sql time) {
        return call(name, Type.BIGINT, time);
    }

    /** Trino's cast would give the last timestamp for any later date, where Spark fails. */
    static Sql midnight(Sql date) {
        return add("day", epochDay(date), EPOCH);
    }

    /** Rounded down. */
    static Sql millis(Sql time) {
        return call("date_diff", Type.BIGINT, text("millisecond"), EPOCH, time);
    }

    /** Rounded down. */
    static Sql seconds(Sql time) {
        return call("date_diff", Type.BIGINT, text("second"), EPOCH, truncated("second", time));
    }

    static Sql micros(Sql time, Scope scope) {
        return scope.let(
                time,
                value -> millis(value)
                        .times(bigint(MICROS_PER_MILLI))
                        .plus(microOfDay(value, scope).modulo(bigint(MICROS_PER_MILLI))));
    }

    /** On the first day of 1970, a double has the digits for this. */
    static Sql microOfDay(Sql time, Scope scope) {
        Sql moved = scope.let(
                time, value -> add("day", epochDay(value.cast(Type.DATE)).negate(), value));
        return call("to_unixtime", Type.DOUBLE, instant(moved))
                .times(bigint(MICROS_PER_SECOND))
                .cast(Type.BIGINT);
    }

    static Sql fromMicros(Sql micros, Scope scope) {
        return scope.let(micros, value -> {
            Sql nanos = value.modulo(bigint(MICROS_PER_DAY)).times(bigint(1_000));
            Sql rest = call("at_timezone", Type.UNSTATED, call("from_unixtime_nanos", Type.UNSTATED, nanos), UTC);
            return add("day", value.divide(bigint(MICROS_PER_DAY)), rest.cast(Type.TIMESTAMP));
        });
    }

    static Sql plusMicros(Sql time, Sql micros, Scope scope) {
        return fromMicros(micros(time, scope).plus(micros), scope);
    }
}
