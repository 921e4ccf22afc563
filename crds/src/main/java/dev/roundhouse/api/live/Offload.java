package dev.roundhouse.api.live;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where one generation of a Spark cluster may run its reads.
 *
 * @param refusal why it may not at present, as a sentence
 * @param catalogs Trino's name of each catalog that both engines read alike, by its name in Spark's plans
 * @param definitions by Trino's name, the digest of each such catalog as the driver has it
 */
public record Offload(
        String group, @Nullable String refusal, Map<String, String> catalogs, Map<String, String> definitions) {
    /** Sorted, so that equal tables give equal text. */
    public Offload {
        catalogs = Collections.unmodifiableMap(new TreeMap<>(catalogs));
        definitions = Collections.unmodifiableMap(new TreeMap<>(definitions));
    }

    public static Offload refused(String group, String refusal) {
        return new Offload(group, refusal, Map.of(), Map.of());
    }
}
