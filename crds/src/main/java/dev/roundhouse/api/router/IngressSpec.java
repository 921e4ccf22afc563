package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Absent;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public record IngressSpec(
        @Required
        @Size(max = 253)
        @Pattern("^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$")
        @JsonPropertyDescription("The host name that users connect to.")
        String host,

        @JsonPropertyDescription("The IngressClass. The cluster's default when absent.") @Nullable
        String className,

        @JsonPropertyDescription(
                "The Secret with the certificate for the host. With it, the URLs that clients follow use HTTPS.")
        @Nullable
        String tlsSecretName,

        @JsonPropertyDescription("Annotations of the Ingress.")
        Map<String, String> annotations) {
    public IngressSpec {
        annotations = Absent.asEmpty(annotations);
    }
}
