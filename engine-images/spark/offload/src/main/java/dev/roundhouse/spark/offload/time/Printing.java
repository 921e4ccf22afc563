package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.field;
import static dev.roundhouse.spark.offload.time.Clock.truncated;
import static dev.roundhouse.spark.offload.time.Pieces.concat;
import static dev.roundhouse.spark.offload.time.Pieces.digits;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a timestamp by one of Spark's patterns. */
record Printing(Zone zone, Scope scope) {
    /** What Trino's date_format writes as Spark does, in any language. */
    private static final Map<String, String> SPECIFIERS = Map.ofEntries(
            Map.entry("yy", "%y"),
            Map.entry("yyyy", "%Y"),
            Map.entry("M", "%c"),
            Map.entry("MM", "%m"),
            Map.entry("d", "%e"),
            Map.entry("dd", "%d"),
            Map.entry("DDD", "%j"),
            Map.entry("H", "%k"),
            Map.entry("HH", "%H"),
            Map.entry("h", "%l"),
            Map.entry("hh", "%h"),
            Map.entry("mm", "%i"),
            Map.entry("ss", "%s"));

    Sql print(Sql utc, String pattern) {
        List<Token> tokens = Token.split(pattern);
        return scope.let(
                utc,
                time -> scope.let(zone.local(time), local -> {
                    List<Sql> parts = new ArrayList<>();
                    StringBuilder format = new StringBuilder();
                    for (Token token : tokens) {
                        String specifier =
                                token.isText() ? token.content().replace("%", "%%") : SPECIFIERS.get(token.content());
                        if (specifier == null || specifier.equals("%Y")) {
                            flush(format, local, parts);
                            parts.add(specifier == null ? other(token, time, local) : Pieces.yearSign(local));
                        }
                        format.append(specifier == null ? "" : specifier);
                    }
                    flush(format, local, parts);
                    return when(time.isNotNull(), concat(parts.toArray(Sql[]::new)));
                }));
    }

    private static void flush(StringBuilder format, Sql local, List<Sql> parts) {
        if (!format.isEmpty()) {
            // Trino would round a fraction up, into the next second.
            parts.add(call("date_format", Type.VARCHAR, truncated("second", local), text(format.toString())));
            format.setLength(0);
        }
    }

    private Sql other(Token token, Sql utc, Sql local) {
        int width = token.content().length();
        if (token.isFraction()) {
            Sql micros = call("substr", Type.VARCHAR, local.cast(Type.VARCHAR), integer(-6));
            return call("rpad", Type.VARCHAR, micros, integer(width), text("0"));
        }
        return switch (token.content()) {
            case "y" -> digits(field("year", local));
            case "Q", "q" -> digits(field("quarter", local));
            case "D" -> digits(field("day_of_year", local));
            case "m" -> digits(field("minute", local));
            case "s" -> digits(field("second", local));
            case "MMM", "MMMM" -> Pieces.monthName(local, width == 4);
            case "E", "EE", "EEE", "EEEE" -> Pieces.dayName(local, width == 4);
            case "a" -> when(field("hour", local).lt(integer(12)), text("AM"), text("PM"));
            case "X", "XX", "XXX", "x", "xx", "xxx", "Z", "ZZ", "ZZZ" -> offset(token, utc);
            default -> throw Token.refusal();
        };
    }

    private Sql offset(Token token, Sql utc) {
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(token.content(), Locale.US);
        List<ZoneOffset> offsets = zone.offsets();
        Sql seconds = array(
                Type.INTEGER,
                offsets.stream()
                        .map(offset -> integer(offset.getTotalSeconds()))
                        .toList());
        return Pieces.list(offsets.stream().map(formatter::format).toList())
                .element(call("array_position", Type.BIGINT, seconds, zone.offset(utc)));
    }
}
