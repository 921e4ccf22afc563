package dev.roundhouse.spark.endpoint.client;

import org.jspecify.annotations.Nullable;

/**
 * Where a statement runs.
 *
 * @param reason absent if there was no choice to make
 * @param trinoQueryId of its translation, even if it has fallen back since
 */
public record Placement(
        boolean onTrino, @Nullable String reason, @Nullable String trinoQueryId) {
    public static final String HEADER = "X-Roundhouse-Engine";
    public static final Placement UNASKED = new Placement(false, null, null);

    public String engine() {
        return onTrino ? "trino" : "spark";
    }
}
