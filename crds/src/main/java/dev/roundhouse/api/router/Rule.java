package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@ValidationRule(value = "has(self.route) != has(self.deny)", message = "a rule needs exactly one of route and deny")
@ValidationRule(
        value = "has(self.route) || !(has(self.sessionProperties) || has(self.rateLimit))",
        message = "only a rule that routes can have sessionProperties or a rateLimit")
public record Rule(
        @Required @Size(min = 1, max = Api.NAME_LENGTH) @JsonPropertyDescription("The rule's name, which errors quote.")
        String name,

        @JsonPropertyDescription(
                "Which queries the rule is for: every field must hold, and any one value of a field may. All queries when absent.")
        @Nullable
        Match match,

        @Pattern(Api.NAME_PATTERN)
        @Size(max = Api.NAME_LENGTH)
        @JsonPropertyDescription("The group that runs the query.")
        @Nullable
        String route,

        @Size(min = 1, max = 1024) @JsonPropertyDescription("Refuses the query with this message.") @Nullable
        String deny,

        @Size(max = 64)
        @JsonPropertyDescription(
                "Session properties that the query gets, whatever the client has set, such as query_max_run_time.")
        @Nullable
        Map<String, String> sessionProperties,

        @JsonPropertyDescription(
                "How fast each user may submit queries under this rule, on each replica of the router.")
        @Nullable
        RateLimit rateLimit) {
    public record RateLimit(
            @Required @Min(1) @JsonPropertyDescription("The steady rate.")
            Integer queriesPerMinute,

            @Min(1)
            @JsonPropertyDescription("How many may come at once after a pause. A minute's worth when absent.")
            @Nullable
            Integer burst) {}
}
