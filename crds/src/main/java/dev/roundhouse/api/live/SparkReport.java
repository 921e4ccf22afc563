package dev.roundhouse.api.live;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a driver knows of itself.
 *
 * @param started whether it has tried each catalog, has run a query on an executor, and takes users' queries
 * @param proofError why that query fails, while it does
 * @param executors how many it gives work to, without those that are being decommissioned
 * @param catalogs the outcome of the latest attempt to list each catalog's schemas, by name; one not yet tried is missing, and one that has ever worked is usable
 * @param cacheError why the relational cache's location can't be used, while it can't
 * @param drains the drain that {@link Closing} asks for, by its id
 * @param unused the answer to {@link LoadQuestion#idleSeconds}
 */
public record SparkReport(
        long revision,
        boolean started,
        @Nullable String proofError,
        int executors,
        Map<String, Outcome> catalogs,
        @Nullable String cacheError,
        Map<String, Drain> drains,
        boolean unused)
        implements Report {}
