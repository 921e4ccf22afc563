package dev.roundhouse.spark.cache.store;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Version;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored under one name.
 *
 * @param cache absent after a drop
 * @param unused files that the cache does not use, by path below the name's folder, and when each may be deleted
 */
record Slot(@Nullable Cache cache, Map<String, Long> unused) {
    static final Slot EMPTY = new Slot(null, Map.of());
    static final Pattern SUBJECT = Pattern.compile("cache-[0-9a-f]{32}");

    /** Names are users' text, so paths hold only their digests. */
    static String subject(Name name) {
        return "cache-" + EntryFormat.digest(EntryFormat.json(name.parts())).substring(0, 32);
    }

    static Set<String> files(Definition definition, @Nullable Version version) {
        return version == null
                ? Set.of()
                : version.files().stream()
                        .map(file -> definition.id() + "/" + file.path())
                        .collect(Collectors.toSet());
    }

    Optional<Cache> defined() {
        return Optional.ofNullable(cache);
    }

    Set<String> used() {
        return cache == null ? Set.of() : files(cache.definition(), cache.version());
    }

    boolean expired(String file, long now) {
        return unused.getOrDefault(file, Long.MAX_VALUE) <= now;
    }

    Slot with(@Nullable Cache changed) {
        return new Slot(changed, unused);
    }
}
