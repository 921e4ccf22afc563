package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.field;
import static dev.roundhouse.spark.offload.time.Clock.fromMicros;
import static dev.roundhouse.spark.offload.time.Clock.instant;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;

/** Trino's instants end about 71,000 years from 1970, and Spark's at 292,000. A number that leads there gives up. */
final class Reach {
    static final String LIMIT = "Gives up on a result beyond the year 60,000.";

    private static final String FAR = "a timestamp beyond the year 60,000";
    private static final int MAX_YEAR = 60_000;
    private static final double MAX_MICROS = 1.83e18;
    /** About 30,000 years. */
    private static final double SAFE_STEP = 1e18;

    private Reach() {}

    /** An instant or a timestamp that was moved by at most so many microseconds. */
    static Sql moved(Type type, Sql utc, double step, Scope scope) {
        if (!type.equals(Type.INSTANT) || step <= SAFE_STEP) {
            return Clock.as(type, utc);
        }
        return scope.let(
                utc,
                time -> when(
                        call("abs", Type.BIGINT, field("year", time)).gt(integer(MAX_YEAR)),
                        scope.giveUp(type, FAR),
                        instant(time)));
    }

    /** The instant that is so many units from 1970. A fraction of a microsecond is cut off. */
    static Sql counted(Sql count, double bound, long unit, Scope scope) {
        if (bound * unit <= MAX_MICROS) {
            return instant(fromMicros(scaled(count, unit), scope));
        }
        return scope.let(
                count,
                value -> when(
                        call("abs", Type.DOUBLE, value.cast(Type.DOUBLE)).gt(number(Type.DOUBLE, MAX_MICROS / unit)),
                        scope.giveUp(Type.INSTANT, FAR),
                        instant(fromMicros(scaled(value, unit), scope))));
    }

    private static Sql scaled(Sql count, long unit) {
        Sql whole;
        if (count.type() instanceof Type.Decimal) {
            whole = call("truncate", Type.UNSTATED, Counts.times(count, unit));
        } else if (count.isFloating()) {
            whole = call("truncate", Type.DOUBLE, count.cast(Type.DOUBLE).times(bigint(unit)));
        } else {
            whole = count.times(bigint(unit));
        }
        return whole.cast(Type.BIGINT);
    }
}
