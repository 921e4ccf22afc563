package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.add;
import static dev.roundhouse.spark.offload.time.Pieces.concat;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A way to write a timestamp. The expressions mean the same to Java and to Trino.
 *
 * @param usual matches the whole of each text that is read here
 * @param rare is found in any other text that Spark might read
 * @param canonical makes text for Trino's cast from the array of the usual expression's groups
 * @param offsetGroup holds Z, UTC, or signed hours and perhaps minutes. 0 if there is none
 */
record Spelling(String usual, Optional<String> rare, UnaryOperator<Sql> canonical, int offsetGroup) {
    /** The time in UTC, or null for text that Spark can't read. */
    Sql read(Sql text, Zone zone, Scope scope) {
        return scope.let(text, value -> {
            Sql local = local(value, scope);
            if (offsetGroup == 0) {
                return zone.toUtc(local);
            }
            Sql offset = call("regexp_extract", Type.VARCHAR, value, text(usual), integer(offsetGroup));
            return scope.let(
                    local,
                    offset,
                    (time, written) -> when(
                            written.isNull(),
                            zone.toUtc(time),
                            add("minute", minutes(written).negate(), time)));
        });
    }

    /** The time as it is written, whatever its offset. The text is used more than once. */
    Sql local(Sql text, Scope scope) {
        Sql rewritten = call(
                "regexp_replace",
                Type.VARCHAR,
                text,
                text(usual),
                scope.lambda(new Type.ArrayOf(Type.VARCHAR), canonical));
        return when(matches(text, usual), rewritten.tryCast(Type.TIMESTAMP), otherwise(text, scope));
    }

    private Sql otherwise(Sql text, Scope scope) {
        if (rare.isPresent() && !(text instanceof Sql.Literal)) {
            return when(matches(text, rare.get()), scope.giveUp(Type.TIMESTAMP, "an unusual spelling of a timestamp"));
        }
        if (rare.isPresent() && isLiteralWith(text, rare.get()) && !isLiteralWith(text, usual)) {
            throw Untranslatable.function("A timestamp", "this spelling");
        }
        return nothing(Type.TIMESTAMP);
    }

    private static Sql minutes(Sql offset) {
        Sql compact =
                call("rpad", Type.VARCHAR, call("replace", Type.VARCHAR, offset, text(":")), integer(5), text("0"));
        Sql number = coalesce(compact.tryCast(Type.INTEGER), integer(0));
        return number.divide(integer(100)).times(integer(60)).plus(number.modulo(integer(100)));
    }

    static Sql join(Sql year, Sql month, Sql day, Sql hour, Sql minute, Sql second, Sql fraction) {
        Sql micros = call("rpad", Type.VARCHAR, fraction, integer(6), text("0"));
        return concat(
                year, text("-"), month, text("-"), day, text(" "), hour, text(":"), minute, text(":"), second,
                text("."), micros);
    }

    static boolean isLiteralWith(Sql text, String regex) {
        return text instanceof Sql.Literal literal
                && literal.value() instanceof String value
                && Pattern.compile(regex).matcher(value).find();
    }

    /** The reader gives null for text that it can't read, which is an error if it is strict. */
    static Sql parse(Sql text, boolean strict, Scope scope, UnaryOperator<Sql> reader) {
        return scope.let(text, value -> {
            Sql read = reader.apply(value);
            return strict
                    ? coalesce(
                            read, when(value.isNotNull(), raise(read.type(), "The text is not a valid date or time")))
                    : read;
        });
    }
}
