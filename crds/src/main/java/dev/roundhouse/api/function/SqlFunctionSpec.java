package dev.roundhouse.api.function;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.ItemFormat;
import dev.roundhouse.api.common.LiveSpec;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record SqlFunctionSpec(
        @Required
        @Size(min = 1, max = 65_536)
        @JsonPropertyDescription(
                "The function in Trino's syntax, in SQL or Python, with an unqualified name: FUNCTION twice(x bigint) RETURNS bigint RETURN 2 * x. It may begin with CREATE or CREATE OR REPLACE.")
        String definition,

        @Size(min = 1, max = 128)
        @ItemFormat(pattern = Api.NAME_PATTERN, maxLength = Api.NAME_LENGTH)
        @JsonPropertyDescription(
                "The groups whose clusters have the function. Every Trino cluster in the namespace when absent.")
        @Nullable
        List<String> groups)
        implements LiveSpec {}
