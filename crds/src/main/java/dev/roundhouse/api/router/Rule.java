package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import org.jspecify.annotations.Nullable;

@ValidationRule(value = "has(self.route) != has(self.deny)", message = "a rule needs exactly one of route and deny")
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
        String deny) {}
