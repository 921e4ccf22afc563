package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Pieces.concat;
import static dev.roundhouse.spark.offload.time.Pieces.digits;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The text that Spark reads by a pattern. Like java.time, it is strict about widths and blind to case. */
final class Parsing {
    /** One letter reads up to 19 digits. */
    private static final String ZEROS = "0{0,17}";

    private static final String SIGNED_YEAR = "[+-][0-9]{4,}";

    /** Java's comparison without case takes these for i, k and s too. */
    private static final Map<Character, String> LOOKALIKES = Map.of('i', "\u0130\u0131", 'k', "\u212A", 's', "\u017F");

    private final Map<Character, Token> fields = new HashMap<>();
    private final List<Character> order = new ArrayList<>();

    private Parsing() {}

    static Spelling spelling(String pattern) {
        return new Parsing().of(Token.split(pattern));
    }

    private Spelling of(List<Token> tokens) {
        StringBuilder usual = new StringBuilder("\\A");
        StringBuilder rare = new StringBuilder("\\A");
        Token previous = null;
        for (Token token : tokens) {
            if (previous != null && isNumber(previous) && isNumber(token) && !(isFixed(previous) && isFixed(token))) {
                throw Token.refusal();
            }
            String regex = token.isText() ? literal(token.content()) : group(token);
            usual.append(regex);
            rare.append(!token.isText() && token.content().equals("yyyy") ? SIGNED_YEAR : regex);
            previous = token;
        }
        if (fields.containsKey('H') && (fields.containsKey('h') || fields.containsKey('a'))) {
            throw Token.refusal();
        }
        return new Spelling(
                usual + "\\z",
                usual.compareTo(rare) == 0 ? Optional.empty() : Optional.of(rare + "\\z"),
                this::canonical,
                order.indexOf('X') + 1);
    }

    private static boolean isNumber(Token token) {
        return !token.isText() && !token.content().matches("MMMM?|a|XXX");
    }

    private static boolean isFixed(Token token) {
        return token.content().length() > 1 && !token.isFraction();
    }

    private String group(Token token) {
        if (fields.put(token.letter(), token) != null) {
            throw Token.refusal();
        }
        order.add(token.letter());
        if (token.isFraction()) {
            return "([0-9]{1," + token.content().length() + "})";
        }
        return switch (token.content()) {
            case "yyyy" -> "([0-9]{4})";
            case "yy", "MM", "dd", "HH", "mm", "ss" -> "([0-9]{2})";
            case "M", "d", "H", "m", "s" -> ZEROS + "([0-9]{1,2})";
            case "hh" -> "(0[1-9]|1[0-2])";
            case "h" -> ZEROS + "(0?[1-9]|1[0-2])";
            case "a" -> "([AaPp])[Mm]";
            case "MMM", "MMMM" ->
                Pieces.months(token.content().length() == 4).stream()
                        .map(Parsing::literal)
                        .collect(Collectors.joining("|", "(", ")"));
            case "XXX" -> "([Zz]|[+-](?:(?:0[0-9]|1[0-7]):[0-5][0-9]|18:00))";
            default -> throw Token.refusal();
        };
    }

    private static String literal(String text) {
        return text.codePoints().mapToObj(Parsing::character).collect(Collectors.joining());
    }

    private static String character(int point) {
        int lower = Character.toLowerCase(point);
        int upper = Character.toUpperCase(point);
        boolean ascii = point < 0x80;
        if (Character.isDigit(point) || (!ascii && lower != upper)) {
            throw Token.refusal();
        } else if (lower != upper) {
            return "[%c%c%s]".formatted(lower, upper, LOOKALIKES.getOrDefault((char) lower, ""));
        }
        return ascii ? "\\x%02X".formatted(point) : Character.toString(point);
    }

    private Sql canonical(Sql groups) {
        Sql year = written(groups, 'y', "1970");
        Sql month = written(groups, 'M', "1");
        if (width('M') > 2) {
            Sql names = Pieces.list(Pieces.months(false).stream()
                    .map(name -> name.toUpperCase(Locale.ROOT))
                    .toList());
            Sql name = call("upper", Type.VARCHAR, call("substr", Type.VARCHAR, month, integer(1), integer(3)));
            month = digits(call("array_position", Type.BIGINT, names, name));
        }
        return Spelling.join(
                width('y') == 2 ? concat(text("20"), year) : year,
                month,
                written(groups, 'd', "1"),
                hour(groups),
                written(groups, 'm', "0"),
                written(groups, 's', "0"),
                written(groups, 'S', "0"));
    }

    private Sql hour(Sql groups) {
        if (width('h') == 0 && width('a') == 0) {
            return written(groups, 'H', "0");
        }
        Sql afternoon = call("upper", Type.VARCHAR, written(groups, 'a', "A")).eq(text("P"));
        return digits(written(groups, 'h', "0")
                .cast(Type.INTEGER)
                .modulo(integer(12))
                .plus(when(afternoon, integer(12), integer(0))));
    }

    private int width(char letter) {
        Token token = fields.get(letter);
        return token == null ? 0 : token.content().length();
    }

    private Sql written(Sql groups, char letter, String absent) {
        return order.contains(letter) ? groups.element(integer(order.indexOf(letter) + 1)) : text(absent);
    }
}
