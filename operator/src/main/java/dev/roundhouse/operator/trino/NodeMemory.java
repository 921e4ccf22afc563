package dev.roundhouse.operator.trino;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.api.trino.TrinoClusterSpec;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import io.fabric8.kubernetes.api.model.Quantity;

/** How a node's memory limit is shared out. */
record NodeMemory(long heapMebibytes) {
    static final String DEFAULT_LIMIT = "4Gi";

    /** Shares of the heap, so that they still fit when a user sets its size. */
    static final int PERCENT_FOR_ONE_QUERY = 50;

    static final int PERCENT_HEADROOM = 30;

    private static final long SMALLEST_LIMIT_MEBIBYTES = 768;

    /** Classes, compiled code, thread stacks and buffers, which hardly shrink with the heap. */
    private static final long OUTSIDE_HEAP_MEBIBYTES = 600;

    static NodeMemory of(Role role, TrinoClusterSpec spec) {
        Quantity limit = requireNonNull(Pods.withMemoryLimit(role.of(spec).resources(), DEFAULT_LIMIT)
                .getLimits()
                .get("memory"));
        long mebibytes = Quantity.getAmountInBytes(limit).longValue() >> 20;
        if (mebibytes < SMALLEST_LIMIT_MEBIBYTES) {
            throw new ProblemException(new Problem(
                    "MemoryTooSmall",
                    role.field() + ".resources.limits.memory",
                    "Trino can't start in %s. Give it at least %dMi, and 2Gi for real work"
                            .formatted(limit, SMALLEST_LIMIT_MEBIBYTES)));
        }
        return new NodeMemory(Math.min(mebibytes * 4 / 5, mebibytes - OUTSIDE_HEAP_MEBIBYTES));
    }
}
