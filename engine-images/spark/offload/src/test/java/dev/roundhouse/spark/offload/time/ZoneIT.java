package dev.roundhouse.spark.offload.time;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Around every change of each zone's offset, and in years of each kind beyond those that are listed. */
class ZoneIT {
    private static final List<Long> MICROS_AWAY = List.of(-1L, 0L, -86_400_000_000L + 600_000_000, 1_500_000_000L);

    /** Sao Paulo's gaps start at midnight, one of Toronto's spans it, Apia lost a day, and Joda has another past for Oslo. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "America/Los_Angeles",
                "Asia/Kolkata",
                "Australia/Lord_Howe",
                "America/Sao_Paulo",
                "America/Toronto",
                "Pacific/Apia",
                "Europe/Oslo",
                "+05:30",
                "-17:59:30"
            })
    void localTimeIsSparks(String zone) {
        List<ZoneOffsetTransition> changes = changes(ZoneId.of(zone).getRules());
        String local = "CAST(a AS TIMESTAMP_NTZ)";
        Samples.in(zone)
                .agreeOn(
                        "(%s, CAST(CAST(CAST(a AS DATE) + 1 AS TIMESTAMP) AS STRING), to_utc_timestamp(a, '%s'), a + INTERVAL 1 DAY, date_trunc('HOUR', a))"
                                .formatted(local, zone),
                        around(changes));
    }

    @Test
    void everyFunctionReadsTheZone() {
        Input times = Samples.both(
                Input.TIMESTAMP,
                Input.quoted("TIMESTAMP", "2021-02-14 10:30:00Z", "2021-12-07 09:30:00Z", "2021-11-06 08:30:00Z"));
        Engines engines = Samples.in("America/Los_Angeles");
        engines.agreeOn(
                "(a + INTERVAL 1 MONTH, timestampadd(MONTH, -1, a), a + INTERVAL 25 HOURS, timestampadd(HOUR, 25, a))",
                times);
        engines.agreeOn(Samples.each("date_trunc('?', a)", "SECOND", "MINUTE", "DAY", "WEEK", "YEAR"), times);
        engines.agreeOn(
                "(a - b, timestampdiff(HOUR, a, b), timestampdiff(MONTH, a, b), months_between(a, b))", times, times);
    }

    private static List<ZoneOffsetTransition> changes(ZoneRules rules) {
        Stream<ZoneOffsetTransition> yearly = IntStream.concat(
                        IntStream.range(2030, 2045), IntStream.range(9985, 10_013))
                .boxed()
                .flatMap(year -> rules.getTransitionRules().stream().map(rule -> rule.createTransition(year)));
        return Stream.concat(rules.getTransitions().stream(), yearly).toList();
    }

    /** Each change is taken as an instant, and its two local times as times in UTC. */
    private static Input around(List<ZoneOffsetTransition> changes) {
        Stream<String> values = changes.stream()
                .flatMap(change -> Stream.concat(
                        MICROS_AWAY.stream().map(away -> DateTimeUtils.instantToMicros(change.getInstant()) + away),
                        Stream.of(change.getDateTimeBefore(), change.getDateTimeAfter())
                                .map(DateTimeUtils::localDateTimeToMicros)
                                .flatMap(micros -> Stream.of(micros - 1, micros))))
                .map(micros -> "'" + DateTimeUtils.microsToInstant(micros) + "'");
        return Samples.both(Samples.TIMESTAMPS, new Input("TIMESTAMP", values.toList()));
    }
}
