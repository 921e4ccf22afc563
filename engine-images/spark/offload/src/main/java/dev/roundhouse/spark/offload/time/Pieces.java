package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.field;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.text.DateFormatSymbols;
import java.util.List;
import java.util.Locale;

/** Makes and tests text. Trino's names of months and days follow its session's language, so these are Spark's. */
final class Pieces {
    private static final DateFormatSymbols ENGLISH = DateFormatSymbols.getInstance(Locale.US);

    private Pieces() {}

    static Sql concat(Sql... parts) {
        return parts.length == 1 ? parts[0] : call("concat", Type.VARCHAR, parts);
    }

    static Sql digits(Sql number) {
        return number.cast(Type.VARCHAR);
    }

    /** Of text that has a decimal point. */
    static Sql withoutTrailingZeros(Sql text) {
        return call("rtrim", Type.VARCHAR, call("rtrim", Type.VARCHAR, text, text("0")), text("."));
    }

    /** What Spark writes before a year, and Trino does not. */
    static Sql yearSign(Sql time) {
        return when(field("year", time).gt(integer(9999)), text("+"), text(""));
    }

    static List<String> months(boolean full) {
        return List.of(full ? ENGLISH.getMonths() : ENGLISH.getShortMonths()).subList(0, 12);
    }

    static Sql monthName(Sql time, boolean full) {
        return list(months(full)).element(field("month", time));
    }

    static Sql dayName(Sql time, boolean full) {
        List<String> fromSunday = List.of(full ? ENGLISH.getWeekdays() : ENGLISH.getShortWeekdays());
        return list(fromSunday.subList(1, 8)).element(dayFromSunday(time));
    }

    static Sql dayFromSunday(Sql time) {
        return field("day_of_week", time).modulo(integer(7)).plus(integer(1));
    }

    static Sql list(List<String> words) {
        return array(Type.VARCHAR, words.stream().map(Build::text).toList());
    }
}
