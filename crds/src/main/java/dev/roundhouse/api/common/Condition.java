package dev.roundhouse.api.common;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

public record Condition(
        @Required @JsonPropertyDescription("Ready, Progressing or Degraded.")
        String type,

        @Required @JsonPropertyDescription("True or False.") String status,

        @Required @JsonPropertyDescription("The cause, as one word that scripts can rely on.")
        String reason,

        @Required @JsonPropertyDescription("The cause, for people.")
        String message,

        @Required @JsonPropertyDescription("The generation of the spec that this is about.")
        long observedGeneration,

        @Required @JsonPropertyDescription("When the status last changed.")
        String lastTransitionTime) {
    public static final String READY = "Ready";
    public static final String PROGRESSING = "Progressing";
    public static final String DEGRADED = "Degraded";

    public boolean holds() {
        return status.equals("True");
    }
}
