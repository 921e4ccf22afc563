package dev.roundhouse.trino.plugin.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far a query has come, and in which group. */
public record LiveQuery(
        String queryId,
        TrinoClient.Session session,
        String state,
        @Nullable String queryType,
        @Nullable List<String> resourceGroupId,
        Stats queryStats) {
    /** Trino's times are text, such as 1.25s. This one keeps growing until the analysis has ended. */
    public record Stats(String analysisTime) {}
}
