package dev.roundhouse.api.spark;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;

public record OffloadSpec(
        @Required
        @Pattern(Api.NAME_PATTERN)
        @Size(max = Api.NAME_LENGTH)
        @JsonPropertyDescription(
                "The group of TrinoClusters that runs them. It is refused while its access rules filter rows or mask columns.")
        String group) {}
