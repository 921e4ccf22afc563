package dev.roundhouse.api.catalog;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Absent;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.common.ResourceStatus;
import java.util.List;

public record CatalogStatus(
        @JsonPropertyDescription(GENERATION_DESCRIPTION) long observedGeneration,
        @JsonPropertyDescription(CONDITIONS_DESCRIPTION) List<Condition> conditions,

        @JsonPropertyDescription("The clusters on which the present spec is in force.")
        List<String> clusters)
        implements ResourceStatus {
    public CatalogStatus {
        conditions = Absent.asEmpty(conditions);
        clusters = Absent.asEmpty(clusters);
    }
}
