package dev.roundhouse.api.common;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Map;

@ValidationRule(
        value =
                "!has(self.requests) || !has(self.limits) || !('memory' in self.requests) || !('memory' in self.limits) || !quantity(string(self.requests['memory'])).isGreaterThan(quantity(string(self.limits['memory'])))",
        message = "requests.memory must not exceed limits.memory")
@ValidationRule(
        value =
                "!has(self.requests) || !has(self.limits) || !('cpu' in self.requests) || !('cpu' in self.limits) || !quantity(string(self.requests['cpu'])).isGreaterThan(quantity(string(self.limits['cpu'])))",
        message = "requests.cpu must not exceed limits.cpu")
public record Resources(
        @ItemFormat(pattern = QUANTITY, maxLength = 32)
        @JsonPropertyDescription("What the scheduler sets aside, by resource name.")
        Map<String, Quantity> requests,

        @ItemFormat(pattern = QUANTITY, maxLength = 32)
        @JsonPropertyDescription("The most that the container may use, by resource name.")
        Map<String, Quantity> limits) {
    public static final String QUANTITY = "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$";

    public static final Resources NONE = new Resources(Map.of(), Map.of());

    public Resources {
        requests = Absent.asEmpty(requests);
        limits = Absent.asEmpty(limits);
    }
}
