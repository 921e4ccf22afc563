package dev.roundhouse.api.live;

import org.jspecify.annotations.Nullable;

/**
 * What the operator sends to a coordinator.
 *
 * @param settings absent once the coordinator has reported this revision
 */
public record TrinoRequest(@Nullable TrinoSettings settings, TrinoOrders orders) {}
