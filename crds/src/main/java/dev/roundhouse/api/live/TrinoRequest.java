package dev.roundhouse.api.live;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the operator sends to a coordinator.
 *
 * @param settings absent once the coordinator has reported this revision
 * @param expectedWorkers node ids of the worker pods that are ready. Asking Trino for its nodes is a query, so the
 *     coordinator asks often only while the answer differs from this
 * @param draining whether to look for work in progress and report {@link TrinoReport#idle}
 */
public record TrinoRequest(@Nullable TrinoSettings settings, Set<String> expectedWorkers, boolean draining) {}
