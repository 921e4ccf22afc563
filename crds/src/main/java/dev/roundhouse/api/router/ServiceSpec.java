package dev.roundhouse.api.router;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Absent;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Map;

@ValidationRule(
        value = "!has(self.loadBalancerSourceRanges) || self.type == 'LoadBalancer'",
        message = "loadBalancerSourceRanges needs type LoadBalancer")
public record ServiceSpec(
        @Default("ClusterIP") @JsonPropertyDescription("How the Service is exposed.")
        Type type,

        @JsonPropertyDescription("Annotations of the Service, such as those of a cloud's load balancer.")
        Map<String, String> annotations,

        @JsonPropertyDescription("Address ranges from which a load balancer takes clients.")
        List<String> loadBalancerSourceRanges) {
    public ServiceSpec {
        type = requireNonNullElse(type, Type.ClusterIP);
        annotations = Absent.asEmpty(annotations);
        loadBalancerSourceRanges = Absent.asEmpty(loadBalancerSourceRanges);
    }

    public enum Type {
        ClusterIP,
        NodePort,
        LoadBalancer
    }
}
