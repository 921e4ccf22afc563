package dev.roundhouse.spark.cache.advice;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * Tallies by key, which drivers add to without a lock. Each writes only to its own sheet of the day and copies the
 * others', so copies merge in any order, any number of times, and the latest makes the older ones redundant. Sheets that
 * nobody writes to any more are summed into {@code settled}, which gives the same on every driver.
 *
 * @param settledDay the last day in {@code settled}, counted from 1970
 */
record Counts(long settledDay, Map<String, Tally> settled, List<Sheet> sheets) {
    static final Counts NONE = new Counts(0, Map.of(), List.of());
    private static final int OPEN_DAYS = 2;

    record Sheet(String driver, long day, Map<String, Tally> tallies) {}

    Counts plus(String driver, long today, Map<String, Tally> tallies) {
        if (tallies.isEmpty()) {
            return this;
        }
        // Another driver's clock may be ahead.
        Sheet sheet = new Sheet(driver, Math.max(today, settledDay + 1), tallies);
        return new Counts(settledDay, settled, combine(List.of(sheet), settledDay, Tally::plus));
    }

    Counts merge(Counts other) {
        long day = Math.max(settledDay, other.settledDay);
        return new Counts(day, union(settled, other.settled, Tally::later), combine(other.sheets, day, Tally::later));
    }

    /** Only right after merging all other drivers' copies. */
    Counts settle(long today) {
        long day = settledDay;
        Map<String, Tally> sum = settled;
        List<Sheet> open = new ArrayList<>();
        for (Sheet sheet : sheets) {
            if (sheet.day() > today - OPEN_DAYS) {
                open.add(sheet);
            } else {
                day = Math.max(day, sheet.day());
                sum = union(sum, sheet.tallies(), Tally::plus);
            }
        }
        return new Counts(day, sum, open);
    }

    Counts only(Set<String> keys) {
        return new Counts(
                settledDay,
                Map.copyOf(Maps.filterKeys(settled, keys::contains)),
                sheets.stream()
                        .map(sheet -> new Sheet(
                                sheet.driver(),
                                sheet.day(),
                                Map.copyOf(Maps.filterKeys(sheet.tallies(), keys::contains))))
                        .filter(sheet -> !sheet.tallies().isEmpty())
                        .toList());
    }

    Map<String, Tally> totals() {
        Map<String, Tally> totals = new HashMap<>(settled);
        sheets.forEach(sheet -> sheet.tallies().forEach((key, tally) -> totals.merge(key, tally, Tally::plus)));
        return totals;
    }

    private List<Sheet> combine(List<Sheet> more, long afterDay, BinaryOperator<Tally> both) {
        Map<String, Sheet> combined = new LinkedHashMap<>();
        Stream.concat(sheets.stream(), more.stream())
                .filter(sheet -> sheet.day() > afterDay)
                .forEach(sheet -> combined.merge(
                        sheet.day() + " " + sheet.driver(),
                        sheet,
                        (one, other) ->
                                new Sheet(one.driver(), one.day(), union(one.tallies(), other.tallies(), both))));
        return List.copyOf(combined.values());
    }

    private static Map<String, Tally> union(
            Map<String, Tally> one, Map<String, Tally> other, BinaryOperator<Tally> both) {
        Map<String, Tally> union = new HashMap<>(one);
        other.forEach((key, tally) -> union.merge(key, tally, both));
        return union;
    }
}
