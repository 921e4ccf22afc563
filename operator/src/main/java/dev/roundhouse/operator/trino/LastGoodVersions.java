package dev.roundhouse.operator.trino;

import com.google.common.collect.Maps;
import dev.roundhouse.api.live.AccessSettings;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.live.TrinoSettings.LastGood;
import dev.roundhouse.api.live.Versioned;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the version of a setting that worked, until its edit is known to work too. */
final class LastGoodVersions {
    private LastGoodVersions() {}

    static LastGood of(
            List<CatalogSettings> catalogs,
            List<FunctionSettings> functions,
            AccessSettings access,
            TrinoSettings stored,
            Optional<TrinoReport> report) {
        LastGood kept = stored.lastGood();
        Map<String, Outcome> accessOutcome = report.map(TrinoReport::access)
                .map(outcome -> Map.of(access.name(), outcome))
                .orElse(Map.of());
        return new LastGood(
                keep(
                        catalogs,
                        stored.catalogs(),
                        kept.catalogs(),
                        report.map(TrinoReport::catalogs).orElse(Map.of())),
                keep(
                        functions,
                        stored.functions(),
                        kept.functions(),
                        report.map(TrinoReport::functions).orElse(Map.of())),
                keep(
                                List.of(access),
                                List.of(stored.access()),
                                Stream.ofNullable(kept.access()).toList(),
                                accessOutcome)
                        .stream()
                        .findFirst()
                        .orElse(null));
    }

    static <V extends Versioned> List<V> keep(
            List<V> wanted, List<V> stored, List<V> kept, Map<String, Outcome> outcomes) {
        Map<String, V> storedByName = Maps.uniqueIndex(stored, Versioned::name);
        Map<String, V> keptByName = Maps.uniqueIndex(kept, Versioned::name);
        return wanted.stream()
                .flatMap(setting -> {
                    Outcome outcome = outcomes.get(setting.name());
                    if (outcome != null && outcome.confirms(setting)) {
                        return Stream.empty();
                    }
                    Optional<V> before = Optional.ofNullable(storedByName.get(setting.name()));
                    return before
                            .filter(version -> outcome != null && outcome.confirms(version))
                            .or(() -> Optional.ofNullable(keptByName.get(setting.name())))
                            .or(() -> before.filter(_ -> outcome == null))
                            .filter(version -> !version.version().equals(setting.version()))
                            .stream();
                })
                .toList();
    }
}
