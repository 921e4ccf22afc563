package dev.roundhouse.api.resourcegroups;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Trino's spellings of durations, sizes and shares. */
public final class Units {
    private static final Pattern AMOUNT = Pattern.compile("\\s*(\\d+(?:\\.\\d+)?)\\s*([a-zA-Z]+)\\s*");
    private static final Pattern PERCENT = Pattern.compile("(\\d+(?:\\.\\d+)?)%");

    private static final Map<String, Double> MILLISECONDS =
            Map.of("ns", 1e-6, "us", 1e-3, "ms", 1.0, "s", 1e3, "m", 60e3, "h", 3_600e3, "d", 86_400e3);
    private static final Map<String, Double> BYTES =
            Map.of("B", 1.0, "kB", 0x1p10, "MB", 0x1p20, "GB", 0x1p30, "TB", 0x1p40, "PB", 0x1p50);

    private Units() {}

    public static long milliseconds(String duration) {
        return parse(duration, MILLISECONDS, "a duration such as 30s");
    }

    public static long bytes(String size) {
        return parse(size, BYTES, "a size such as 10GB");
    }

    /** The share that a text such as 80% stands for, or nothing if it is not a percentage. */
    public static OptionalDouble fraction(String text) {
        Matcher matcher = PERCENT.matcher(text);
        return matcher.matches()
                ? OptionalDouble.of(Double.parseDouble(matcher.group(1)) / 100)
                : OptionalDouble.empty();
    }

    private static long parse(String text, Map<String, Double> units, String expected) {
        Matcher matcher = AMOUNT.matcher(text);
        Double unit = matcher.matches() ? units.get(matcher.group(2)) : null;
        if (unit == null) {
            throw new IllegalArgumentException("'" + text + "' is not " + expected);
        }
        try {
            return new BigDecimal(matcher.group(1))
                    .multiply(new BigDecimal(unit))
                    .setScale(0, RoundingMode.HALF_UP)
                    .longValueExact();
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("'" + text + "' is too large", e);
        }
    }
}
