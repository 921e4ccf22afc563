package dev.roundhouse.api.router;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;

public record ExternalCluster(
        @Required
        @Pattern(Api.NAME_PATTERN)
        @Size(max = Api.NAME_LENGTH)
        @JsonPropertyDescription(
                "A name that no other external cluster of the router has. It appears in the URLs of running queries.")
        String name,

        @Required
        @Pattern(URL_PATTERN)
        @Size(max = 512)
        @JsonPropertyDescription(
                "The coordinator's scheme, host and port. It must run with http-server.process-forwarded=true.")
        String url,

        @Default("1")
        @Min(1)
        @Max(1000)
        @JsonPropertyDescription("Its share of the group's load, against the other clusters' weights.")
        Integer weight) {
    public static final String URL_PATTERN = "^https?://([-A-Za-z0-9._]+|\\[[0-9A-Fa-f:.]+\\])(:[0-9]{1,5})?/?$";

    public ExternalCluster {
        weight = requireNonNullElse(weight, 1);
    }
}
