package dev.roundhouse.api.live;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is really in force on a coordinator.
 *
 * @param started whether Trino is up, has tried every catalog of its first settings, and takes users' queries
 * @param resourceGroupsDigest {@link Digests#of} the resource groups in force, absent while there are none
 * @param resourceGroupsError why the latest resource groups were refused
 * @param catalogs the outcome of the latest attempt for each catalog, by name; one not yet tried is missing
 * @param activeWorkers node ids of the workers that a query found active
 * @param idle true only while draining, when there is no running query or open transaction and none just ended
 */
public record TrinoReport(
        long revision,
        boolean started,
        @Nullable String resourceGroupsDigest,
        @Nullable String resourceGroupsError,
        Map<String, CatalogOutcome> catalogs,
        Set<String> activeWorkers,
        boolean idle)
        implements Report {
    /**
     * How the attempt to apply one version of a catalog ended.
     *
     * @param error Trino's own message with secret values masked, or absent when the version is in force
     */
    public record CatalogOutcome(String version, @Nullable String error) {}
}
