package dev.roundhouse.api.common;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/** The status of a resource that clusters load while they run. */
public record LiveStatus(
        @JsonPropertyDescription(GENERATION_DESCRIPTION) long observedGeneration,
        @JsonPropertyDescription(CONDITIONS_DESCRIPTION) List<Condition> conditions,

        @JsonPropertyDescription("The clusters on which the present spec is in force.")
        List<String> clusters)
        implements ResourceStatus {
    public LiveStatus {
        conditions = Absent.asEmpty(conditions);
        clusters = Absent.asEmpty(clusters);
    }
}
