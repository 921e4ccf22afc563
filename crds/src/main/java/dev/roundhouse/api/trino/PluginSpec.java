package dev.roundhouse.api.trino;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;

public record PluginSpec(
        @Required
        @Pattern(Api.NAME_PATTERN)
        @Size(max = 48)
        @ValidationRule(value = "self != 'roundhouse'", message = "the name roundhouse is the operator's own plugin")
        @JsonPropertyDescription("The folder under Trino's plugin folder. It hides a bundled plugin of the same name.")
        String name,

        @Required
        @Pattern(Api.IMAGE_PATTERN)
        @JsonPropertyDescription("An image that holds the plugin's jars and has a cp command.")
        String image,

        @Default("/plugin") @Pattern("^/.*$") @JsonPropertyDescription("The folder of the jars in that image.")
        String path) {}
