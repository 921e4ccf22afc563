package dev.roundhouse.api.live;

import java.util.Map;

/**
 * One catalog, as Trino should have it.
 *
 * @param version changes whenever the connector or any property does, secret ones included, and reveals neither
 */
public record CatalogSettings(
        String name,
        String version,
        String connector,
        Map<String, String> properties,
        Map<String, String> secretProperties)
        implements Versioned {
    @Override
    public String toString() {
        return name + "@" + version;
    }
}
