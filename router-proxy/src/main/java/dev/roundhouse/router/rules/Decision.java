package dev.roundhouse.router.rules;

import com.google.common.collect.ImmutableMap;
import dev.roundhouse.api.router.Rule.RateLimit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public sealed interface Decision {
    /** Its properties replace what the client has set. Their names are safe in a header; their values are any text. */
    record Route(
            String rule,
            String group,
            Map<String, String> sessionProperties,
            @Nullable RateLimit rateLimit) implements Decision {
        public Route {
            sessionProperties = ImmutableMap.copyOf(sessionProperties);
        }

        public Route(String rule, String group) {
            this(rule, group, Map.of(), null);
        }
    }

    /** The rule is null when none matches. */
    record Deny(@Nullable String rule, String message) implements Decision {}
}
