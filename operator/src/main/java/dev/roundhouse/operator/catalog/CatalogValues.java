package dev.roundhouse.operator.catalog;

import com.google.common.base.CharMatcher;
import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.catalog.CatalogProperties;
import dev.roundhouse.api.catalog.SecretKey;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.operator.cluster.Engine;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A catalog in the terms of one engine, with the values of its secret properties. */
record CatalogValues(
        Catalog catalog, Engine engine, Map<String, String> properties, Map<String, String> secretProperties) {
    /**
     * Renders it, and looks the values up.
     *
     * @param secrets finds the values of a Secret by its name
     * @throws ProblemException if the engine can't have it, or a Secret or a key is missing
     */
    static CatalogValues resolve(
            Catalog catalog,
            Engine engine,
            Function<Catalog, CatalogProperties> rendering,
            Function<String, Optional<Map<String, String>>> secrets) {
        CatalogProperties rendered;
        try {
            rendered = rendering.apply(catalog);
        } catch (CatalogProperties.UnsupportedException e) {
            throw new ProblemException(new Problem("Unsupported", e.field(), String.valueOf(e.getMessage())));
        }
        Map<String, String> values = new TreeMap<>();
        rendered.secret().forEach((property, source) -> {
            SecretKey reference = source.key();
            Map<String, String> secret = secrets.apply(reference.name())
                    .orElseThrow(() -> missing(source.field(), "there is no Secret " + reference.name()));
            String value = secret.get(reference.key());
            if (value == null) {
                throw missing(source.field(), "the Secret " + reference.name() + " has no key " + reference.key());
            }
            values.put(property, asTyped(value));
        });
        return new CatalogValues(catalog, engine, rendered.plain(), values);
    }

    CatalogSettings settings(String sharedSecret) {
        return ClusterCatalogs.keyed(
                new CatalogSettings(
                        catalog.sqlName(),
                        "",
                        catalog.getSpec().connector(),
                        properties,
                        secretProperties,
                        Sharing.definition(catalog, engine)),
                sharedSecret);
    }

    boolean isIn(CatalogSettings settings) {
        return catalog.getSpec().connector().equals(settings.connector())
                && properties.equals(settings.properties())
                && secretProperties.equals(settings.secretProperties())
                && Objects.equals(Sharing.definition(catalog, engine), settings.definition());
    }

    /** A property to which the two give different values. */
    Optional<String> clashWith(CatalogValues other) {
        return Stream.concat(properties.keySet().stream(), secretProperties.keySet().stream())
                .filter(property ->
                        other.valueOf(property) != null && !Objects.equals(other.valueOf(property), valueOf(property)))
                .sorted()
                .findFirst();
    }

    @Override
    public String toString() {
        return catalog.sqlName();
    }

    private @Nullable String valueOf(String property) {
        return properties.getOrDefault(property, secretProperties.get(property));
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
