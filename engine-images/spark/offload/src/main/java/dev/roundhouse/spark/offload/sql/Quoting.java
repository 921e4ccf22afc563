package dev.roundhouse.spark.offload.sql;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** The only place where values and names become SQL. */
final class Quoting {
    private static final Pattern GENERATED = Pattern.compile("c[0-9]+");
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    private Quoting() {}

    static String name(String name) {
        return GENERATED.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    static String literal(Sql.Literal literal) {
        Object value = literal.value();
        Type type = literal.type();
        if (value == null) {
            return "CAST(NULL AS " + type.sql() + ")";
        }
        if (value instanceof Boolean || (value instanceof Integer number && number >= 0 && type.equals(Type.INTEGER))) {
            return value.toString();
        }
        if (value instanceof BigDecimal number) {
            return "CAST(" + text(number.toPlainString()) + " AS " + type.sql() + ")";
        }
        if (type.equals(Type.VARBINARY)) {
            return "X" + text(value.toString());
        }
        if (value instanceof Period period) {
            return "INTERVAL '" + period.toTotalMonths() + "' MONTH";
        }
        if (value instanceof LocalDateTime time) {
            return "TIMESTAMP " + text(TIMESTAMP.format(time) + (type.equals(Type.INSTANT) ? " UTC" : ""));
        }
        return type.sql().toUpperCase(Locale.ROOT) + " " + text(value.toString());
    }

    private static String text(String text) {
        String doubled = text.replace("'", "''");
        if (text.chars().allMatch(Quoting::isPrintable)) {
            return "'" + doubled + "'";
        }
        StringBuilder escaped = new StringBuilder("U&'");
        doubled.codePoints()
                .forEach(point -> escaped.append(
                        isPrintable(point) && point != '\\' ? Character.toString(point) : "\\+%06X".formatted(point)));
        return escaped.append('\'').toString();
    }

    private static boolean isPrintable(int point) {
        return point >= ' ' && point <= '~';
    }
}
