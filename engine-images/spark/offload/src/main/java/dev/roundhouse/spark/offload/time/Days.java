package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.wrapped;
import static dev.roundhouse.spark.offload.time.Clock.add;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.time.LocalDate;

/** A date as its count of days from 1970. Spark's is an int, and Trino computes beyond that range. */
final class Days {
    private static final Sql EPOCH = new Sql.Literal(Type.DATE, LocalDate.EPOCH);

    private Days() {}

    static Sql epochDay(Sql date) {
        return call("date_diff", Type.BIGINT, text("day"), EPOCH, date);
    }

    static Sql fromEpochDay(Sql days) {
        return add("day", days, EPOCH);
    }

    static Sql wrappedDate(Sql date) {
        return fromEpochDay(wrapped(epochDay(date)));
    }

    /** Fails outside Spark's range. */
    static Sql checkedDate(Sql date) {
        return fromEpochDay(epochDay(date).cast(Type.INTEGER));
    }
}
