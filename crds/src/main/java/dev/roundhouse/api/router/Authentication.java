package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

public record Authentication(
        @Required @JsonPropertyDescription("None trusts the user name that a client states.")
        Type type) {
    public enum Type {
        None
    }
}
