package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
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
        String url) {
    public static final String URL_PATTERN = "^https?://([-A-Za-z0-9._]+|\\[[0-9A-Fa-f:.]+\\])(:[0-9]{1,5})?/?$";
}
