package dev.roundhouse.e2e.bench.report;

import com.google.common.math.Quantiles;
import com.google.errorprone.annotations.FormatMethod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** A benchmark's figures. A target that is missed is shown, and fails nothing. */
public final class Report {
    private final Map<String, Number> numbers = new LinkedHashMap<>();
    private final StringBuilder summary = new StringBuilder("\n");

    public Map<String, Number> numbers() {
        return numbers;
    }

    public String summary() {
        return summary.toString();
    }

    public void put(String key, Number value) {
        add(key, value, "");
    }

    public void atLeast(String key, Number value, Number target) {
        add(key, value, "at least " + target + (value.doubleValue() >= target.doubleValue() ? "" : ": MISSED"));
    }

    public void atMost(String key, double value, double target) {
        add(key, value, "at most " + target + (value <= target ? "" : ": MISSED"));
    }

    /** Left out of the summary. */
    public void detail(String key, Number value) {
        numbers.put(key, value);
    }

    private void add(String key, Number value, String target) {
        numbers.put(key, value);
        String shown =
                value instanceof Double ? String.format(Locale.ROOT, "%.3f", value.doubleValue()) : value.toString();
        summary.append("%-26s %10s  %s".formatted(key, shown, target).stripTrailing())
                .append('\n');
    }

    @FormatMethod
    public static void line(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    public static double median(List<Double> values) {
        return Quantiles.median().compute(values);
    }

    public static <T> double geometricMean(List<T> items, ToDoubleFunction<T> value) {
        return Math.exp(
                items.stream().mapToDouble(value).map(Math::log).average().orElseThrow());
    }
}
