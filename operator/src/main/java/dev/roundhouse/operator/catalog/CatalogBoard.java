package dev.roundhouse.operator.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.operator.kube.Memos;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.Trigger;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;

/** Where each cluster's pass posts how the catalogs fare on it, for the catalogs' passes to read. */
public final class CatalogBoard extends Trigger<Catalog> {
    private final ConcurrentMap<String, Map<String, Posting>> byCluster = Memos.create();

    /**
     * How one catalog fares on one cluster.
     *
     * @param version {@link #versionOf} the catalog that this is about
     */
    public record Posting(String version, State state, Optional<Problem> problem) {}

    public enum State {
        /** The cluster is not up, so it says nothing about the catalog. */
        CLUSTER_DOWN,
        PENDING,
        APPLIED,
        FAILED
    }

    public CatalogBoard() {
        super("board");
    }

    public static String versionOf(Catalog catalog) {
        return catalog.getMetadata().getUid() + "/" + catalog.getMetadata().getGeneration();
    }

    /** Replaces a cluster's postings, which are by the catalog's resource name, and wakes the catalogs with news. */
    public void post(HasMetadata cluster, Map<String, Posting> postings) {
        Map<String, Posting> before =
                requireNonNullElse(byCluster.put(cluster.getMetadata().getUid(), postings), Map.of());
        postings.forEach((catalog, posting) -> {
            if (!posting.equals(before.get(catalog))) {
                wake(new ResourceID(catalog, cluster.getMetadata().getNamespace()));
            }
        });
    }

    /** For a cluster whose pass failed: catalogs that it has not posted on do not wait for it. */
    public void markSilent(HasMetadata cluster, List<Catalog> catalogs) {
        post(
                cluster,
                catalogs.stream()
                        .collect(toMap(
                                catalog -> catalog.getMetadata().getName(),
                                catalog -> read(cluster, catalog)
                                        .orElseGet(() -> new Posting(
                                                versionOf(catalog), State.CLUSTER_DOWN, Optional.empty())))));
    }

    /** Nothing, until the cluster has had a pass with this version of the catalog. */
    Optional<Posting> read(HasMetadata cluster, Catalog catalog) {
        return Optional.ofNullable(byCluster.get(cluster.getMetadata().getUid()))
                .map(postings -> postings.get(catalog.getMetadata().getName()))
                .filter(posting -> posting.version().equals(versionOf(catalog)));
    }
}
