package dev.roundhouse.operator.offload;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.cluster.Cluster;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.OffloadSpec;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.spark.SparkClusterSpec;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.catalog.Sharing;
import dev.roundhouse.operator.cluster.Engine;
import dev.roundhouse.operator.cluster.Layout;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.live.StoredSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What each Spark cluster of a namespace may run on Trino. Routers are told this, and the cluster's status says what
 * is refused. Both follow from the resources, and the coordinator checks each query against what it has in force.
 *
 * @param catalogs oldest first
 */
public record Offloads(List<? extends Cluster<?, ?>> clusters, List<Catalog> catalogs) {
    private static final String REFUSED = "OffloadRefused";
    private static final String SESSION_CATALOG = "spark_catalog";

    /** Secrets are found by name. A generation keeps the catalogs that it began with, which are in its settings. */
    public Map<String, Offload> byGeneration(Function<String, Optional<Map<String, String>>> secrets) {
        Map<String, Offload> offloads = new HashMap<>();
        for (Cluster<?, ?> cluster : clusters) {
            if (cluster instanceof SparkCluster spark
                    && spark.getSpec().offload() instanceof OffloadSpec(String group)) {
                for (Layout layout : Layout.allOf(spark)) {
                    List<CatalogSettings> its = secrets.apply(layout.settingsName())
                            .flatMap(values -> StoredSettings.read(values, SparkSettings.class))
                            .map(SparkSettings::catalogs)
                            .orElse(List.of());
                    offloads.put(layout.name(), offload(group, its, ((SparkClusterSpec) layout.template()).config()));
                }
            }
        }
        return offloads;
    }

    public List<Problem> problems(SparkCluster cluster) {
        if (!(cluster.getSpec().offload() instanceof OffloadSpec(String group))) {
            return List.of();
        }
        Optional<String> refusal = refusal(group);
        if (refusal.isPresent()) {
            return List.of(new Problem(REFUSED, "Spark runs every query itself", refusal.get()));
        }
        return seenBy(group)
                .filter(catalog -> catalog.getSpec().isForSpark(cluster.servedGroup()))
                .flatMap(catalog -> Sharing.obstacle(catalog, cluster.getSpec().config()).stream()
                        .map(field -> new Problem(
                                REFUSED,
                                "Spark runs the queries on the Catalog "
                                        + catalog.getMetadata().getName() + " itself",
                                "with " + field + ", the engines might read different values")))
                .toList();
    }

    private Offload offload(String group, List<CatalogSettings> ofSpark, Map<String, String> sparkConfig) {
        Optional<String> refusal = refusal(group);
        if (refusal.isPresent()) {
            return Offload.refused(group, Offload.REFUSED + refusal.get() + ".");
        }
        Map<String, String> names = new HashMap<>();
        Map<String, String> definitions = new HashMap<>();
        for (CatalogSettings catalog : ofSpark) {
            seenBy(group)
                    .filter(resource -> resource.sqlName().equals(catalog.name()))
                    .findFirst()
                    .filter(resource -> Sharing.obstacle(resource, sparkConfig).isEmpty())
                    .map(resource -> Sharing.definition(resource, Engine.TRINO))
                    .filter(definition -> definition.equals(catalog.definition()))
                    .ifPresent(definition -> {
                        names.put(
                                catalog.connector().equals("hive") ? SESSION_CATALOG : catalog.name(), catalog.name());
                        definitions.put(catalog.name(), definition);
                    });
        }
        return new Offload(group, null, names, definitions);
    }

    private Stream<Catalog> seenBy(String trinoGroup) {
        return catalogs.stream()
                .filter(catalog -> catalog.getSpec().isFor(trinoGroup) && !catalog.isMarkedForDeletion());
    }

    private Optional<String> refusal(String group) {
        List<TrinoCluster> members = clusters.stream()
                .filter(TrinoCluster.class::isInstance)
                .map(TrinoCluster.class::cast)
                .filter(cluster -> cluster.servedGroup().equals(group)
                        || Layout.allOf(cluster).stream().map(Layout::group).anyMatch(group::equals))
                .toList();
        if (members.isEmpty()) {
            return Optional.of("the group " + group + " has no TrinoCluster, and only those take offloaded queries");
        }
        return members.stream()
                .flatMap(cluster -> TrinoFitness.obstacle(cluster).stream()
                        .map(obstacle ->
                                "the TrinoCluster " + cluster.getMetadata().getName() + " " + obstacle))
                .findFirst();
    }
}
