package dev.roundhouse.api.trino;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;

@ValidationRule(value = "self.min <= self.max", message = "min can't be more than max")
public record AutoscalingSpec(
        @Default("1") @Min(1) @Max(1000) @JsonPropertyDescription("The fewest workers.")
        int min,

        @Required @Min(1) @Max(1000) @JsonPropertyDescription("The most workers.")
        int max,

        @Default("4")
        @Min(1)
        @Max(10_000)
        @JsonPropertyDescription("There is a worker for this many queries, running or queued, in Trino or in a router.")
        int queriesPerWorker,

        @Default("300")
        @Min(1)
        @Max(86_400)
        @JsonPropertyDescription("How long the load must have been lower before workers are drained.")
        int scaleDownDelaySeconds) {}
