package dev.roundhouse.operator.catalog;

import com.google.common.base.CharMatcher;
import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A catalog with the values of its secret properties. */
public record CatalogValues(Catalog catalog, Map<String, String> secretProperties) {
    /**
     * Looks the values up.
     *
     * @param secrets finds the values of a Secret by its name
     * @throws ProblemException if a Secret or a key is missing
     */
    public static CatalogValues resolve(Catalog catalog, Function<String, Optional<Map<String, String>>> secrets) {
        Map<String, String> values = new TreeMap<>();
        catalog.getSpec().secretProperties().forEach((property, reference) -> {
            String field = "spec.secretProperties[" + property + "]";
            Map<String, String> secret = secrets.apply(reference.name())
                    .orElseThrow(() -> missing(field, "there is no Secret " + reference.name()));
            String value = secret.get(reference.key());
            if (value == null) {
                throw missing(field, "the Secret " + reference.name() + " has no key " + reference.key());
            }
            values.put(property, asTyped(value));
        });
        return new CatalogValues(catalog, values);
    }

    /** The version is keyed, so that it can be shown without giving away a weak password. */
    public CatalogSettings settings(String sharedSecret) {
        return settings(
                catalog.sqlName(),
                catalog.getSpec().connector(),
                catalog.getSpec().properties(),
                secretProperties,
                sharedSecret);
    }

    public static CatalogSettings settings(
            String name,
            String connector,
            Map<String, String> properties,
            Map<String, String> secretProperties,
            String sharedSecret) {
        String version = Digests.keyedHex(sharedSecret, Json.write(List.of(connector, properties, secretProperties)));
        return new CatalogSettings(name, version, connector, properties, secretProperties);
    }

    @Override
    public String toString() {
        return catalog.sqlName();
    }

    /** A Secret made from a file or by echo has what the editor or the shell added. */
    private static String asTyped(String value) {
        return CharMatcher.anyOf("\r\n")
                .trimTrailingFrom(CharMatcher.is('\uFEFF').trimLeadingFrom(value));
    }

    private static ProblemException missing(String field, String cause) {
        return new ProblemException(new Problem("SecretMissing", field, cause));
    }
}
