package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_DAY;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_HOUR;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_MILLI;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_MINUTE;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_SECOND;

import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.unsafe.types.UTF8String;

/** In the order in which Spark numbers them. Months have their greatest length. */
enum Unit {
    MICROSECOND(1),
    MILLISECOND(MICROS_PER_MILLI),
    SECOND(MICROS_PER_SECOND),
    MINUTE(MICROS_PER_MINUTE),
    HOUR(MICROS_PER_HOUR),
    DAY(MICROS_PER_DAY),
    WEEK(7 * MICROS_PER_DAY),
    MONTH(31 * MICROS_PER_DAY),
    QUARTER(3 * 31 * MICROS_PER_DAY),
    YEAR(12 * 31 * MICROS_PER_DAY);

    static final String LIMIT = "A unit that is not a constant.";

    private final long length;

    Unit(long length) {
        this.length = length;
    }

    /** Nothing if Spark does not know it, and gives null. */
    static Optional<Unit> toTruncate(Expression name, Expression function, Scope scope) {
        return scope.constant(name, function)
                .map(word -> DateTimeUtils.parseTruncLevel((UTF8String) word))
                .filter(level -> level >= 0)
                .map(level -> values()[level]);
    }

    static Unit named(String name, Expression function) {
        return Stream.of(values())
                .filter(unit -> unit.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Untranslatable.function(function.prettyName(), "this unit"));
    }

    /** In microseconds. */
    long length() {
        return length;
    }

    /** Trino's. */
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isShorterThan(Unit other) {
        return length < other.length;
    }
}
