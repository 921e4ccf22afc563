package dev.roundhouse.spark.offload.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the entry for a node of a plan. */
public final class AllowList {
    private final Map<Class<?>, Entry> byClass = new HashMap<>();
    private final List<Entry> casts = new ArrayList<>();

    public AllowList(List<Family> families) {
        families.stream().flatMap(family -> family.entries().stream()).forEach(entry -> {
            if (entry.rule() instanceof Entry.OfExpression rule) {
                add(rule.key(), entry);
            } else if (entry.rule() instanceof Entry.OfAggregate rule) {
                add(rule.key(), entry);
            } else if (entry.rule() instanceof Entry.OfOperator rule) {
                add(rule.key(), entry);
            } else {
                casts.add(entry);
            }
        });
    }

    private void add(Class<?> key, Entry entry) {
        if (byClass.put(key, entry) != null) {
            throw new IllegalArgumentException("Two entries are for " + key);
        }
    }

    Optional<Entry> find(Object node) {
        return Optional.ofNullable(byClass.get(node.getClass()));
    }

    Optional<Entry> findCast(Conversion conversion) {
        return casts.stream()
                .filter(entry -> ((Entry.OfCast) entry.rule()).covers().test(conversion.from(), conversion.to()))
                .findFirst();
    }
}
