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
    /**
     * The extra credential by which a coordinator knows an offloaded query. It holds the definitions as JSON, and only
     * ever narrows what a query may do.
     */
    public static final String CREDENTIAL = "roundhouse-offload";

    /** Begins the message with which a coordinator refuses such a query. */
    public static final String REFUSED = "Offload is refused: ";

    /** Sorted, so that equal tables give equal text. */
    public Offload {
        catalogs = Collections.unmodifiableMap(new TreeMap<>(catalogs));
        definitions = Collections.unmodifiableMap(new TreeMap<>(definitions));
    }

    public static Offload refused(String group, String refusal) {
        return new Offload(group, refusal, Map.of(), Map.of());
    }
}
