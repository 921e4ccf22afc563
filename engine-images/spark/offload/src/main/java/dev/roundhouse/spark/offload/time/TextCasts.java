package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.instant;
import static dev.roundhouse.spark.offload.time.Pieces.concat;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;

/** Spark's casts between text and dates or timestamps. */
final class TextCasts {
    /** What Spark trims. */
    private static final String BLANKS = "[\\x00-\\x20\\x7F]*";

    private static final String START = "\\A" + BLANKS;
    private static final String END = BLANKS + "\\z";
    private static final String PART = "[0-9]{1,2}";

    /** Trino's cast reads these as Spark's does. */
    private static final String PLAIN_DATE = "\\A[0-9]{4}-#-#\\z".replace("#", PART);

    private static final String PLAIN_TIMESTAMP = "\\A[0-9]{4}-#-#( #:#(:#(\\.[0-9]{1,6})?)?)?\\z".replace("#", PART);

    private static final String ANY_DATE = START
            + "([+-]?[0-9]{4,7}(?:-#-#(?=[ T]|$)|(?:-#)?(?=$)))"
                    .replace("#", PART)
                    .replace("$", END);

    private static final String OFFSET = "(?: ?(Z|UTC|[+-](?:0[0-9]|1[0-7])(?::?[0-5][0-9])?))?";
    private static final Spelling TIMESTAMP = new Spelling(
            START
                    + ("([0-9]{4})(?:-(#)(?:-(#)(?:[ T](#)(?::(#)(?::(#)(?:\\.([0-9]*))?" + OFFSET + ")?)?)?)?)?")
                            .replace("#", PART)
                    + END,
            Optional.of(START + "(?:[+-]?[0-9]{4,6}(?:-|" + END + ")|T[0-9]|" + PART + ":)"),
            groups -> Spelling.join(
                    group(groups, 1, ""),
                    group(groups, 2, "1"),
                    group(groups, 3, "1"),
                    group(groups, 4, "0"),
                    group(groups, 5, "0"),
                    group(groups, 6, "0"),
                    group(groups, 7, "0")),
            8);

    /** Spark's optimizer gives these a meaning, in a constant only. */
    private static final String WORDS = "(?i)" + START + "(?:epoch|now|today|tomorrow|yesterday)";

    private TextCasts() {}

    static Sql toDate(Sql text, Conversion conversion, Scope scope) {
        if (Spelling.isLiteralWith(text, PLAIN_DATE)) {
            return plain(text, Type.DATE, conversion);
        }
        return parse(text, conversion, scope, value -> {
            Sql written = call("regexp_extract", Type.VARCHAR, value, text(ANY_DATE), integer(1));
            return call("regexp_extract", Type.VARCHAR, concat(written, text("-1-1")), text("\\A.[0-9]+-[0-9]+-[0-9]+"))
                    .tryCast(Type.DATE);
        });
    }

    static Sql toTimestamp(Sql text, Conversion conversion, Scope scope) {
        Zone zone = Zone.of(conversion.zone(), scope);
        boolean zoned = conversion.to() instanceof TimestampType;
        if (Spelling.isLiteralWith(text, PLAIN_TIMESTAMP)) {
            Sql local = plain(text, Type.TIMESTAMP, conversion);
            return zoned ? instant(zone.toUtc(local)) : local;
        }
        return zoned
                ? instant(parse(text, conversion, scope, value -> TIMESTAMP.read(value, zone, scope)))
                : parse(text, conversion, scope, value -> TIMESTAMP.local(value, scope));
    }

    static Sql toText(Sql time, Conversion conversion, Scope scope) {
        if (conversion.from() instanceof DateType) {
            return scope.let(time, date -> concat(Pieces.yearSign(date), date.cast(Type.VARCHAR)));
        }
        Sql local = conversion.from() instanceof TimestampType
                ? Zone.of(conversion.zone(), scope).local(time)
                : time;
        return Pieces.withoutTrailingZeros(local.cast(Type.VARCHAR));
    }

    private static Sql plain(Sql text, Type type, Conversion conversion) {
        return conversion.mode() == Conversion.Mode.ANSI ? text.cast(type) : text.tryCast(type);
    }

    private static Sql parse(Sql text, Conversion conversion, Scope scope, UnaryOperator<Sql> reader) {
        if (Spelling.isLiteralWith(text, WORDS)) {
            throw Untranslatable.function("cast", "a word such as 'today'");
        }
        boolean mayBeWord = conversion.ofConstant() && !(text instanceof Sql.Literal);
        return Spelling.parse(text, conversion.mode() == Conversion.Mode.ANSI, scope, value -> {
            Sql read = reader.apply(value);
            return mayBeWord
                    ? when(matches(value, WORDS), scope.giveUp(read.type(), "a word such as 'today'"), read)
                    : read;
        });
    }

    private static Sql group(Sql groups, int number, String absent) {
        return coalesce(groups.element(integer(number)), text(absent));
    }
}
