package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.add;
import static dev.roundhouse.spark.offload.time.Clock.field;
import static dev.roundhouse.spark.offload.time.Clock.truncated;
import static dev.roundhouse.spark.offload.time.Days.epochDay;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A zone's offsets, written into the statement from Spark's own rules. Trino's come from another edition of the zone
 * database, with other history before 1970, and it rejects a local time in a gap.
 */
record OffsetTable(ZoneRules rules, Scope scope) {
    private static final int KINDS_OF_YEAR = 14;

    /** What the time is by which an offset is looked up. */
    enum Key {
        UTC,
        /** In a gap or an overlap, the earlier offset holds. */
        LOCAL,
        /** As {@link #LOCAL}, but a day whose midnight is in a gap starts when the gap ends. */
        MIDNIGHT
    }

    /** In seconds. */
    Sql offset(Sql time, Key key) {
        SortedMap<Long, Integer> steps = new TreeMap<>();
        transitions().forEach(transition -> steps.putAll(steps(transition, key)));
        Sql offsets =
                constant(Type.INTEGER, Stream.concat(Stream.of(first().getTotalSeconds()), steps.values().stream()));
        Sql passed = call("width_bucket", Type.BIGINT, position(time), constant(Type.DOUBLE, steps.keySet().stream()));
        return offsets.element(passed.plus(integer(1)));
    }

    List<ZoneOffset> offsets() {
        return Stream.concat(Stream.of(first()), transitions().map(ZoneOffsetTransition::getOffsetAfter))
                .distinct()
                .toList();
    }

    private ZoneOffset first() {
        return rules.getOffset(Instant.MIN);
    }

    private static Map<Long, Integer> steps(ZoneOffsetTransition transition, Key key) {
        long moment = transition.toEpochSecond();
        int before = transition.getOffsetBefore().getTotalSeconds();
        int after = transition.getOffsetAfter().getTotalSeconds();
        long midnight = start(transition.getDateTimeAfter().toLocalDate());
        if (key == Key.MIDNIGHT && moment + before < midnight && midnight < moment + after) {
            return Map.of(midnight, (int) (midnight - moment), moment + after, after);
        }
        return Map.of(key == Key.UTC ? moment : moment + Math.max(before, after), after);
    }

    private Stream<ZoneOffsetTransition> transitions() {
        if (rules.getTransitionRules().isEmpty()) {
            return rules.getTransitions().stream();
        }
        int lastYear = horizon().getYear();
        return Stream.iterate(
                rules.getTransitions().get(0),
                transition -> transition.getDateTimeBefore().getYear() <= lastYear,
                transition -> rules.nextTransition(transition.getInstant()));
    }

    /** In seconds from 1970. A time beyond the table is moved to a year in it that has the same calendar. */
    private Sql position(Sql time) {
        if (rules.getTransitionRules().isEmpty()) {
            return Clock.seconds(time);
        }
        return scope.let(time, value -> {
            Sql newYear = truncated("year", value.cast(Type.DATE));
            Sql leap = field("day_of_year", add("day", integer(365), newYear)).divide(integer(366));
            Sql kind = field("day_of_week", newYear).plus(leap.times(integer(7)));
            Sql model = constant(Type.BIGINT, modelYears().values().stream().map(LocalDate::toEpochDay))
                    .element(kind);
            Sql beyond = value.ge(new Sql.Literal(Type.TIMESTAMP, horizon().atStartOfDay()));
            return Clock.seconds(when(beyond, add("day", model.minus(epochDay(newYear)), value), value));
        });
    }

    /** The first day of one year of each kind, among those that follow the yearly rules alone. */
    private SortedMap<Integer, LocalDate> modelYears() {
        List<ZoneOffsetTransition> listed = rules.getTransitions();
        SortedMap<Integer, LocalDate> models = new TreeMap<>();
        int year = listed.get(listed.size() - 1).getDateTimeAfter().getYear() + 1;
        while (models.size() < KINDS_OF_YEAR) {
            LocalDate newYear = LocalDate.of(++year, 1, 1);
            models.putIfAbsent(newYear.getDayOfWeek().getValue() + (newYear.isLeapYear() ? 7 : 0), newYear);
        }
        return models;
    }

    private LocalDate horizon() {
        return modelYears().values().stream()
                .max(LocalDate::compareTo)
                .orElseThrow()
                .plusYears(1);
    }

    private static long start(LocalDate day) {
        return day.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    }

    /** One literal, which Trino plans much faster than an array of hundreds. */
    private static Sql constant(Type element, Stream<? extends Number> numbers) {
        String json = numbers.map(String::valueOf).collect(Collectors.joining(",", "[", "]"));
        return new Sql.Literal(Type.JSON, json).cast(new Type.ArrayOf(element));
    }
}
