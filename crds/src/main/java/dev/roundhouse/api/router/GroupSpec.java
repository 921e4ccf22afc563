package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Absent;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.ItemFormat;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;

public record GroupSpec(
        @Required @Pattern(Api.NAME_PATTERN) @Size(max = Api.NAME_LENGTH) @JsonPropertyDescription("The group's name.")
        String name,

        @Size(max = 16)
        @ItemFormat(pattern = Api.NAME_PATTERN, maxLength = Api.NAME_LENGTH)
        @JsonPropertyDescription(
                "Groups to try, in order, when this one has no ready cluster. Their own fallbacks are not followed.")
        List<String> fallback,

        @Size(max = 128) @JsonPropertyDescription("Clusters of this group that the operator does not run.")
        List<ExternalCluster> external) {
    public GroupSpec {
        fallback = Absent.asEmpty(fallback);
        external = Absent.asEmpty(external);
    }
}
