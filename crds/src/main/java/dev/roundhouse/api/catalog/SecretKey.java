package dev.roundhouse.api.catalog;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;

public record SecretKey(
        @Required @Size(max = 253) @Pattern(Api.OBJECT_NAME_PATTERN) @JsonPropertyDescription("The Secret's name.")
        String name,

        @Required
        @Size(max = 253)
        @Pattern("^[-._a-zA-Z0-9]+$")
        @JsonPropertyDescription("The key that holds the value. A line break at the value's end is dropped.")
        String key) {}
