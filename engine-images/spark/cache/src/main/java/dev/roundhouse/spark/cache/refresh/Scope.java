package dev.roundhouse.spark.cache.refresh;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a refresh recomputes besides what has changed.
 *
 * @param partition values as text, by the names in PARTITIONED BY. It may name only some of them
 */
public record Scope(boolean full, Map<String, @Nullable String> partition) {
    public static final Scope CHANGED = new Scope(false, Map.of());
    public static final Scope FULL = new Scope(true, Map.of());

    public static Scope partition(Map<String, @Nullable String> values) {
        return new Scope(false, values);
    }
}
