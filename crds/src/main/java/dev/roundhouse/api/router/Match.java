package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An absent field holds for every query. An empty list is refused, since it could mean either all or none. */
public record Match(
        @Size(min = 1) @JsonPropertyDescription("User names. * is a wildcard.") @Nullable
        List<String> users,

        @Size(min = 1) @JsonPropertyDescription("Sources, as clients state them. * is a wildcard.") @Nullable
        List<String> sources,

        @Size(min = 1)
        @JsonPropertyDescription("Client tags, any one of which the client must have sent. * is a wildcard.")
        @Nullable
        List<String> clientTags) {}
