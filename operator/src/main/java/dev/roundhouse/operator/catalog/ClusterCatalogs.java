package dev.roundhouse.operator.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.catalog.CatalogRendering;
import dev.roundhouse.api.cluster.Cluster;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.cluster.Engine;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.live.Board.Posting;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The catalogs that one cluster should have. */
public final class ClusterCatalogs {
    /** What a Secret holds, less room for the other settings. */
    static final int MAX_BYTES = 768 << 10;

    private final Cluster<?, ?> cluster;
    private final List<Catalog> catalogs = new ArrayList<>();

    /** By the name in SQL. The oldest catalog with a name has it, so a newer one can't take a working one away. */
    private final Map<String, Catalog> owners = new TreeMap<>();

    /** These two are by the resource's name, and each catalog is in one of them. */
    private final Map<String, CatalogValues> resolved = new LinkedHashMap<>();

    private final Map<String, Problem> refused = new HashMap<>();
    /** By the name in SQL. */
    private final Set<String> clashing = new HashSet<>();

    private int room = MAX_BYTES;

    private ClusterCatalogs(
            Cluster<?, ?> cluster, String group, List<Catalog> oldestFirst, Function<Catalog, CatalogValues> values) {
        this.cluster = cluster;
        for (Catalog catalog : oldestFirst) {
            if (isSeenBy(catalog, cluster, group) && !catalog.isMarkedForDeletion()) {
                catalogs.add(catalog);
                try {
                    add(catalog, values);
                } catch (ProblemException e) {
                    refused.put(name(catalog), e.problem());
                }
            }
        }
    }

    public static ClusterCatalogs forTrino(
            TrinoCluster cluster,
            String group,
            int version,
            List<Catalog> oldestFirst,
            Function<String, Optional<Map<String, String>>> secrets) {
        return new ClusterCatalogs(cluster, group, oldestFirst, catalog -> valuesForTrino(catalog, version, secrets));
    }

    public static ClusterCatalogs forSpark(
            SparkCluster cluster,
            String group,
            List<Catalog> oldestFirst,
            Function<String, Optional<Map<String, String>>> secrets) {
        return new ClusterCatalogs(
                cluster,
                group,
                oldestFirst,
                catalog -> CatalogValues.resolve(
                        catalog,
                        Engine.SPARK,
                        _ -> CatalogRendering.forSpark(catalog.sqlName(), catalog.getSpec()),
                        secrets));
    }

    static CatalogValues valuesForTrino(
            Catalog catalog, int version, Function<String, Optional<Map<String, String>>> secrets) {
        return CatalogValues.resolve(
                catalog,
                Engine.TRINO,
                _ -> CatalogRendering.forTrino(catalog.sqlName(), catalog.getSpec(), version),
                secrets);
    }

    static boolean isSeenBy(Catalog catalog, Cluster<?, ?> cluster, String group) {
        return Engine.of(cluster) == Engine.SPARK
                ? catalog.getSpec().isForSpark(group)
                : catalog.getSpec().isFor(group);
    }

    /** Gives a catalog its version in one generation. That is keyed, so that it can be shown without giving away a weak password. */
    public static CatalogSettings keyed(CatalogSettings catalog, String sharedSecret) {
        String version = Digests.keyedHex(
                sharedSecret,
                Json.write(Arrays.asList(
                        catalog.connector(), catalog.properties(), catalog.secretProperties(), catalog.definition())));
        return new CatalogSettings(
                catalog.name(),
                version,
                catalog.connector(),
                catalog.properties(),
                catalog.secretProperties(),
                catalog.definition());
    }

    /** A catalog whose Secret has gone stays as it was last stored, so that it goes on working. All do, while an edit makes a stored one clash. */
    public List<CatalogSettings> settings(String sharedSecret, List<CatalogSettings> stored) {
        if (stored.stream().map(CatalogSettings::name).anyMatch(clashing::contains)) {
            return stored;
        }
        Map<String, CatalogSettings> before =
                stored.stream().collect(toMap(CatalogSettings::name, settings -> settings, (first, _) -> first));
        return owners.values().stream()
                .flatMap(catalog -> Optional.ofNullable(resolved.get(name(catalog)))
                        .map(values -> values.settings(sharedSecret))
                        .or(() -> Optional.ofNullable(before.get(catalog.sqlName())))
                        .stream())
                .toList();
    }

    /**
     * How each catalog fares.
     *
     * @param sent the catalogs in the settings of a generation
     * @param outcomes that generation's, if it has started
     */
    public Map<String, Posting> postings(List<CatalogSettings> sent, Optional<Map<String, Outcome>> outcomes) {
        // What an engine says of settings that lag behind the resources is about an earlier spec.
        Map<String, String> versions =
                sent.stream().filter(this::isPresent).collect(toMap(CatalogSettings::name, CatalogSettings::version));
        Map<String, Posting> postings = new HashMap<>();
        for (Catalog catalog : catalogs) {
            Optional<Outcome> outcome = outcomes.map(all -> all.get(catalog.sqlName()))
                    .filter(found -> found.version().equals(versions.get(catalog.sqlName())));
            postings.put(
                    name(catalog),
                    Posting.of(
                            catalog,
                            Engine.of(cluster).title(),
                            name(cluster),
                            refused.get(name(catalog)),
                            outcomes.isPresent(),
                            outcome));
        }
        return postings;
    }

    private void add(Catalog catalog, Function<Catalog, CatalogValues> resolve) {
        Catalog owner = owners.putIfAbsent(catalog.sqlName(), catalog);
        if (owner != null) {
            throw refusal(
                    "NameTaken",
                    "The name " + catalog.sqlName() + " on " + name(cluster),
                    "the Catalog " + name(owner) + " has it");
        }
        CatalogValues values = resolve.apply(catalog);
        if (Engine.of(cluster) == Engine.SPARK) {
            refuseClash(values);
        }
        int size = Json.write(values.settings("any")).getBytes(UTF_8).length;
        if (size > room) {
            throw refusal(
                    "TooLarge",
                    "The catalog does not fit on " + name(cluster),
                    "a cluster's catalogs may take " + (MAX_BYTES >> 10) + " KiB together");
        }
        room -= size;
        resolved.put(name(catalog), values);
    }

    /** All of a Spark cluster's catalogs share one set of properties. */
    private void refuseClash(CatalogValues values) {
        for (CatalogValues older : resolved.values()) {
            values.clashWith(older).ifPresent(property -> {
                clashing.add(values.catalog().sqlName());
                throw refusal(
                        "Conflict",
                        "Spark on " + name(cluster) + " can't have it beside the Catalog " + name(older.catalog()),
                        "they need different values of " + property);
            });
        }
    }

    private boolean isPresent(CatalogSettings settings) {
        return Optional.ofNullable(owners.get(settings.name()))
                .map(owner -> resolved.get(name(owner)))
                .filter(values -> values.isIn(settings))
                .isPresent();
    }

    private static ProblemException refusal(String reason, String subject, String cause) {
        return new ProblemException(new Problem(reason, subject, cause));
    }

    private static String name(HasMetadata resource) {
        return resource.getMetadata().getName();
    }
}
