package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.FALSE;
import static dev.roundhouse.spark.offload.sql.Build.TRUE;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.matches;
import static dev.roundhouse.spark.offload.sql.Build.number;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Strings.bytes;
import static dev.roundhouse.spark.offload.text.Strings.captured;
import static dev.roundhouse.spark.offload.text.Strings.literalText;
import static dev.roundhouse.spark.offload.text.Strings.repaired;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion;
import dev.roundhouse.spark.offload.translate.Entry;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.FractionalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;

/** Casts from text. Each finds a value or null, and in ANSI mode a null for text that is there is an error. */
final class Parsing {
    /** What Spark trims from integers and booleans. Java's trim, for the other numbers, leaves U+007F. */
    private static final String BLANKS = "[\\x00-\\x20\\x7f]*";

    private static final String JAVA_BLANKS = "[\\x00-\\x20]*";

    /** BigDecimal takes the digits of any script, which lie in this range. */
    private static final String OTHER_DIGITS = "\u0660-\uff19";

    /** Trino takes minutes over a huge exponent, and Spark counts that of a zero as digits. */
    private static final String ODD_EXPONENT =
            "\\A[+-]?(?:[0-9.%1$s]+[eE][+-]?[0-9%1$s]{4,}|[0.%1$s]+[eE]\\+?[0-9%1$s]{2,})\\z".formatted(OTHER_DIGITS);

    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");

    static final Family FAMILY = new Family("Casts from text")
            .cast("`STRING` to an integer type", from(IntegralType.class), checked(Parsing::toInteger))
            .cast("`STRING` to `DECIMAL`", from(DecimalType.class), checked(Parsing::toDecimal))
            .limits("Gives up on an exponent of four digits, or of two after a zero.")
            .cast(
                    "`STRING` to `FLOAT` or `DOUBLE`",
                    from(FloatType.class).or(from(DoubleType.class)),
                    checked(Parsing::toFloating))
            .cast("`STRING` to `BOOLEAN`", from(BooleanType.class), checked(Parsing::toBoolean))
            .cast("`STRING` to `BINARY`", from(BinaryType.class), (value, conversion, scope) -> bytes(value));

    private Parsing() {}

    private static BiPredicate<DataType, DataType> from(Class<?> target) {
        return (from, to) -> from instanceof StringType && target.isInstance(to);
    }

    private static Entry.CastRule checked(Entry.CastRule parser) {
        return (input, conversion, scope) -> {
            Type type = Types.of(conversion.to());
            boolean ansi = conversion.mode() == Conversion.Mode.ANSI;
            if (isPlain(input, conversion.to())) {
                return ansi ? input.cast(type) : input.tryCast(type);
            }
            return scope.let(repaired(input), value -> {
                Sql parsed = parser.apply(value, conversion, scope);
                return ansi
                        ? coalesce(parsed, when(value.isNotNull(), raise(type, "The text can't be cast to this type")))
                        : parsed;
            });
        };
    }

    /** A literal that both engines read alike. */
    private static boolean isPlain(Sql value, DataType target) {
        return literalText(value)
                .filter(known -> PLAIN_NUMBER.matcher(known).matches())
                .filter(known ->
                        target instanceof FractionalType || (target instanceof IntegralType && !known.contains(".")))
                .isPresent();
    }

    private static String whole(String blanks, String pattern) {
        return "\\A" + blanks + pattern + blanks + "\\z";
    }

    /** Only the legacy mode cuts off a fraction, and needs no digit before it. */
    private static Sql toInteger(Sql value, Conversion conversion, Scope scope) {
        Type type = Types.of(conversion.to());
        if (conversion.mode() != Conversion.Mode.LEGACY) {
            return captured(value, whole(BLANKS, "([+-]?[0-9]+)")).tryCast(type);
        }
        return coalesce(
                captured(value, whole(BLANKS, "([+-]?[0-9]+)(?:\\.[0-9]*)?")).tryCast(type),
                when(matches(value, whole(BLANKS, "[+-]?\\.[0-9]*")), number(type, 0)));
    }

    private static Sql toDecimal(Sql value, Conversion conversion, Scope scope) {
        return scope.let(
                captured(value, whole(JAVA_BLANKS, "([^\\x00-\\x20]+)")),
                word -> when(matches(word, ODD_EXPONENT), scope.giveUp(VARCHAR, "a huge exponent"), word)
                        .tryCast(Types.of(conversion.to())));
    }

    /** Both read Java's syntax. Spark also knows its special values in any case. */
    private static Sql toFloating(Sql value, Conversion conversion, Scope scope) {
        Type type = Types.of(conversion.to());
        Sql word = call("lower", VARCHAR, captured(value, whole(JAVA_BLANKS, "([+-]?[A-Za-z]+)")));
        return coalesce(
                value.tryCast(type),
                scope.let(
                                word,
                                special -> when(
                                        isOneOf(special, "inf", "+inf", "infinity", "+infinity"),
                                        text("Infinity"),
                                        when(
                                                isOneOf(special, "-inf", "-infinity"),
                                                text("-Infinity"),
                                                when(special.eq(text("nan")), text("NaN")))))
                        .cast(type));
    }

    private static Sql toBoolean(Sql value, Conversion conversion, Scope scope) {
        return scope.let(
                call("lower", VARCHAR, captured(value, whole(BLANKS, "([A-Za-z01]+)"))),
                word -> when(
                        isOneOf(word, "t", "true", "y", "yes", "1"),
                        TRUE,
                        when(isOneOf(word, "f", "false", "n", "no", "0"), FALSE)));
    }

    private static Sql isOneOf(Sql value, String... words) {
        return new Sql.In(value, Stream.of(words).map(Build::text).toList());
    }
}
