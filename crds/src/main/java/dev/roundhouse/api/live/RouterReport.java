package dev.roundhouse.api.live;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is really in force on a router replica.
 *
 * @param error why the table of this revision was refused, in which case the last good one is still in force
 * @param accepting names of the backends that the table in force offers to new queries
 * @param healthy names of the backends that answer their health check
 * @param waiting how many queries wait for each group that has any
 */
public record RouterReport(
        long revision, @Nullable String error, Set<String> accepting, Set<String> healthy, Map<String, Integer> waiting)
        implements Report {}
