package dev.roundhouse.spark.cache.keys;

import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.KeyCheck;
import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Finds which of the foreign keys that a cache joins by really hold. */
public final class KeyChecks {
    private KeyChecks() {}

    /**
     * A check of the previous version stands while neither of its tables has changed.
     *
     * @param now the states of the analysis's tables
     * @param pin makes a plan read just those states
     */
    public static List<KeyCheck> run(
            Analysis analysis,
            List<Key> declared,
            @Nullable Version previous,
            List<SourceState> now,
            UnaryOperator<LogicalPlan> pin) {
        // A key is of whole tables, so one check serves however often they are joined by it.
        Map<Key, Link> links = new LinkedHashMap<>();
        analysis.shape().links(declared).forEach(link -> links.putIfAbsent(link.key(), link));

        Map<Key, KeyCheck> checks = new HashMap<>();
        if (previous != null) {
            previous.keys().stream()
                    .filter(check -> stands(check.key(), previous.sources(), now))
                    .forEach(check -> checks.put(check.key(), check));
        }
        List<Link> unchecked = new ArrayList<>(links.values());
        unchecked.removeIf(link -> checks.containsKey(link.key()));
        if (!unchecked.isEmpty()) {
            analysis.session()
                    .withActive(() -> new Violations(analysis, pin).count(unchecked))
                    .forEach(check -> checks.put(check.key(), check));
        }
        return links.keySet().stream().map(checks::get).toList();
    }

    private static boolean stands(Key key, List<SourceState> before, List<SourceState> now) {
        Key.Target target = key.references();
        return target != null && unchanged(key.table(), before, now) && unchanged(target.table(), before, now);
    }

    private static boolean unchanged(Table table, List<SourceState> before, List<SourceState> now) {
        Optional<String> built = fingerprint(table, before);
        return built.isPresent() && built.equals(fingerprint(table, now));
    }

    private static Optional<String> fingerprint(Table table, List<SourceState> states) {
        return states.stream()
                .filter(state -> state.table().id().equals(table.id()))
                .map(SourceState::fingerprint)
                .findAny();
    }
}
