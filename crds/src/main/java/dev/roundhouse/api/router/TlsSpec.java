package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.ItemFormat;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

@ValidationRule(
        value = "!(has(self.secretName) && has(self.hosts))",
        message = "hosts is only for a generated certificate, so not with secretName")
public record TlsSpec(
        @Size(max = 253)
        @Pattern(Api.OBJECT_NAME_PATTERN)
        @JsonPropertyDescription(
                "A Secret with tls.crt and tls.key, which may rotate. The operator generates a certificate when absent.")
        @Nullable
        String secretName,

        @Size(min = 1, max = 64)
        @ItemFormat(pattern = "^(\\*\\.)?[-a-z0-9.]+$|^[0-9a-f:]+$", maxLength = 253)
        @JsonPropertyDescription(
                "Names and addresses for the generated certificate, beside the Service's, the Ingress's and localhost.")
        @Nullable
        List<String> hosts) {}
