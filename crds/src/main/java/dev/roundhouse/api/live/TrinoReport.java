package dev.roundhouse.api.live;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is really in force on a coordinator.
 *
 * @param started whether Trino is up, has tried all of its first settings, and takes users' queries
 * @param resourceGroupsDigest {@link Digests#of} the resource groups in force, absent while there are none
 * @param resourceGroupsError why the latest resource groups were refused
 * @param catalogs the outcome of the latest attempt for each catalog, by name; one not yet tried is missing
 * @param functions the same for functions
 * @param access the same for the access rules
 * @param catalogEditBlocked whether an edit of a catalog has long found no moment at which no query would miss the
 *     catalog, so that it takes a new generation
 */
public record TrinoReport(
        long revision,
        boolean started,
        @Nullable String resourceGroupsDigest,
        @Nullable String resourceGroupsError,
        Map<String, Outcome> catalogs,
        Map<String, Outcome> functions,
        @Nullable Outcome access,
        boolean catalogEditBlocked,
        TrinoActivity activity)
        implements Report {}
