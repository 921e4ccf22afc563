package dev.roundhouse.operator.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.live.Board.Posting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** The catalogs that one cluster should have. */
public final class ClusterCatalogs {
    /** What a Secret holds, less room for the other settings. */
    static final int MAX_BYTES = 768 << 10;

    private final String cluster;
    private final List<Catalog> catalogs = new ArrayList<>();

    /** By the name in SQL. The oldest catalog with a name has it, so a newer one can't take a working one away. */
    private final Map<String, Catalog> owners = new TreeMap<>();

    /** These two are by the resource's name, and each catalog is in one of them. */
    private final Map<String, CatalogValues> resolved = new HashMap<>();

    private final Map<String, Problem> refused = new HashMap<>();

    public ClusterCatalogs(
            TrinoCluster cluster,
            String group,
            List<Catalog> oldestFirst,
            Function<String, Optional<Map<String, String>>> secrets) {
        this.cluster = cluster.getMetadata().getName();
        int room = MAX_BYTES;
        for (Catalog catalog : oldestFirst) {
            if (!catalog.getSpec().isFor(group) || catalog.isMarkedForDeletion()) {
                continue;
            }
            catalogs.add(catalog);
            Catalog owner = owners.putIfAbsent(catalog.sqlName(), catalog);
            if (owner != null) {
                refused.put(
                        name(catalog),
                        new Problem(
                                "NameTaken",
                                "The name " + catalog.sqlName() + " on " + this.cluster,
                                "the Catalog " + name(owner) + " has it"));
                continue;
            }
            try {
                CatalogValues values = CatalogValues.resolve(catalog, secrets);
                int size = Json.write(values.settings("any")).getBytes(UTF_8).length;
                if (size > room) {
                    throw new ProblemException(new Problem(
                            "TooLarge",
                            "The catalog does not fit on " + this.cluster,
                            "a cluster's catalogs may take " + (MAX_BYTES >> 10) + " KiB together"));
                }
                room -= size;
                resolved.put(name(catalog), values);
            } catch (ProblemException e) {
                refused.put(name(catalog), e.problem());
            }
        }
    }

    /** A catalog whose Secret has gone stays as it was last stored, so that it goes on working. */
    public List<CatalogSettings> settings(String sharedSecret, List<CatalogSettings> stored) {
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
     * @param sent the catalogs in the settings of the generation that serves
     * @param report that generation's, if it has started
     */
    public Map<String, Posting> postings(List<CatalogSettings> sent, Optional<TrinoReport> report) {
        // Settings that could not be stored lag behind the resources, and what Trino says of them is about an earlier
        // spec.
        Map<String, String> versions =
                sent.stream().filter(this::isPresent).collect(toMap(CatalogSettings::name, CatalogSettings::version));
        Map<String, Posting> postings = new HashMap<>();
        for (Catalog catalog : catalogs) {
            Optional<Outcome> outcome = report.map(found -> found.catalogs().get(catalog.sqlName()))
                    .filter(found -> found.version().equals(versions.get(catalog.sqlName())));
            postings.put(
                    name(catalog),
                    Posting.of(catalog, cluster, refused.get(name(catalog)), report.isPresent(), outcome));
        }
        return postings;
    }

    private boolean isPresent(CatalogSettings settings) {
        return Optional.ofNullable(owners.get(settings.name()))
                .map(owner -> resolved.get(name(owner)))
                .filter(values -> values.catalog().getSpec().connector().equals(settings.connector())
                        && values.catalog().getSpec().properties().equals(settings.properties())
                        && values.secretProperties().equals(settings.secretProperties()))
                .isPresent();
    }

    private static String name(Catalog catalog) {
        return catalog.getMetadata().getName();
    }
}
