package dev.roundhouse.api.trino;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Absent;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.common.ResourceStatus;
import io.fabric8.kubernetes.model.annotation.LabelSelector;
import io.fabric8.kubernetes.model.annotation.StatusReplicas;
import java.util.List;

public record TrinoClusterStatus(
        @JsonPropertyDescription(GENERATION_DESCRIPTION) long observedGeneration,
        @JsonPropertyDescription(CONDITIONS_DESCRIPTION) List<Condition> conditions,

        @JsonPropertyDescription("The group that the cluster serves.")
        String group,

        @StatusReplicas @JsonPropertyDescription("How many worker pods the current generation has.")
        int workers,

        @JsonPropertyDescription("How many of them the coordinator lists as active.")
        int activeWorkers,

        @LabelSelector @JsonPropertyDescription("The label selector of those pods, for autoscalers.")
        String selector,

        @JsonPropertyDescription(
                "The generations that exist, oldest first. Each is a coordinator, its workers, a Service and a shared secret.")
        List<Generation> generations)
        implements ResourceStatus {
    public TrinoClusterStatus {
        conditions = Absent.asEmpty(conditions);
        generations = Absent.asEmpty(generations);
    }
}
