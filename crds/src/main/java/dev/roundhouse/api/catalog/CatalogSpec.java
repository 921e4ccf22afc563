package dev.roundhouse.api.catalog;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Absent;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.ItemFormat;
import dev.roundhouse.api.common.LiveSpec;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@ValidationRule(
        value =
                "!has(self.properties) || !has(self.secretProperties) || self.secretProperties.all(k, !(k in self.properties))",
        message = "a property can't be in both properties and secretProperties",
        fieldPath = ".secretProperties")
public record CatalogSpec(
        @Required
        @Size(max = 63)
        @Pattern("^[a-z][a-z0-9_]*$")
        @JsonPropertyDescription("Trino's name for the connector, such as tpch, postgresql or delta_lake.")
        String connector,

        @Size(max = 253)
        @Pattern("^[a-z0-9_][-a-z0-9_.]*$")
        @JsonPropertyDescription(
                "The catalog's name in SQL, for one that a resource can't have, such as sales_eu. The resource's name when absent.")
        @Nullable
        String name,

        @Size(max = 256)
        @ValidationRule(value = KEYS_RULE, message = KEYS_MESSAGE)
        @JsonPropertyDescription("The connector's properties. Values are strings, so quote numbers and booleans.")
        Map<String, String> properties,

        @Size(max = 64)
        @ValidationRule(value = KEYS_RULE, message = KEYS_MESSAGE)
        @JsonPropertyDescription("Properties whose values come from Secrets in this namespace.")
        Map<String, SecretKey> secretProperties,

        @Size(min = 1, max = 128)
        @ItemFormat(pattern = Api.NAME_PATTERN, maxLength = Api.NAME_LENGTH)
        @JsonPropertyDescription(
                "The groups whose clusters see the catalog. Every Trino cluster in the namespace when absent.")
        @Nullable
        List<String> groups)
        implements LiveSpec {
    private static final String KEYS_RULE =
            "self.all(k, k != 'connector.name' && k.matches('" + Api.PROPERTY_PATTERN + "'))";
    private static final String KEYS_MESSAGE =
            "a property's name has only letters, digits, dots, hyphens and underscores, and connector.name goes in spec.connector";

    public CatalogSpec {
        properties = Absent.asEmpty(properties);
        secretProperties = Absent.asEmpty(secretProperties);
    }
}
