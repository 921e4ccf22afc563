package dev.roundhouse.api.live;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One catalog, as Trino should have it.
 *
 * @param version changes whenever the connector or any property does, secret ones included, and reveals neither
 * @param definition equal on two engines only if they read the same tables alike. Absent if that is not known
 */
public record CatalogSettings(
        String name,
        String version,
        String connector,
        Map<String, String> properties,
        Map<String, String> secretProperties,
        @Nullable String definition)
        implements Versioned {
    public CatalogSettings(
            String name,
            String version,
            String connector,
            Map<String, String> properties,
            Map<String, String> secretProperties) {
        this(name, version, connector, properties, secretProperties, null);
    }

    @Override
    public String toString() {
        return name + "@" + version;
    }
}
