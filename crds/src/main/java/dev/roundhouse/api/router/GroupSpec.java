package dev.roundhouse.api.router;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Absent;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.ItemFormat;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record GroupSpec(
        @Required @Pattern(Api.NAME_PATTERN) @Size(max = Api.NAME_LENGTH) @JsonPropertyDescription("The group's name.")
        String name,

        @Size(max = 16)
        @ItemFormat(pattern = Api.NAME_PATTERN, maxLength = Api.NAME_LENGTH)
        @JsonPropertyDescription(
                "Groups to try, in order, when this one has no ready cluster. Their own fallbacks are not followed.")
        List<String> fallback,

        @Size(max = 128) @JsonPropertyDescription("Clusters of this group that the operator does not run.")
        List<ExternalCluster> external,

        @Min(1)
        @JsonPropertyDescription(
                "With this many queries on the group's clusters, further ones wait in the router. There is no cap when absent.")
        @Nullable
        Integer maxRunning,

        @Default("" + DEFAULT_MAX_QUEUED)
        @Min(0)
        @Max(100_000)
        @JsonPropertyDescription(
                "How many queries may wait for the group, on each replica. With 0, a query that can't run at once fails.")
        Integer maxQueued,

        @Default("" + DEFAULT_MAX_QUEUED_SECONDS)
        @Min(1)
        @Max(86_400)
        @JsonPropertyDescription("How long a query may wait before it fails.")
        Integer maxQueuedSeconds) {
    static final int DEFAULT_MAX_QUEUED = 1000;
    static final int DEFAULT_MAX_QUEUED_SECONDS = 300;

    public GroupSpec {
        fallback = Absent.asEmpty(fallback);
        external = Absent.asEmpty(external);
        maxQueued = requireNonNullElse(maxQueued, DEFAULT_MAX_QUEUED);
        maxQueuedSeconds = requireNonNullElse(maxQueuedSeconds, DEFAULT_MAX_QUEUED_SECONDS);
    }

    /** The settings of a group that has no entry. */
    public static GroupSpec defaults(String name) {
        return new GroupSpec(name, List.of(), List.of(), null, DEFAULT_MAX_QUEUED, DEFAULT_MAX_QUEUED_SECONDS);
    }
}
