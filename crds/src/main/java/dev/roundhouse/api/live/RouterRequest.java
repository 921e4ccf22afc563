package dev.roundhouse.api.live;

import org.jspecify.annotations.Nullable;

/**
 * What the operator sends to a router replica.
 *
 * @param table absent once the replica has reported this revision
 */
public record RouterRequest(@Nullable RoutingTable table) {}
