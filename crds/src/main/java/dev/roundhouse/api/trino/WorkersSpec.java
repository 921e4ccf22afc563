package dev.roundhouse.api.trino;

import static dev.roundhouse.api.common.OnChange.Effect.LIVE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.common.Absent;
import dev.roundhouse.api.common.ItemFormat;
import dev.roundhouse.api.common.OnChange;
import dev.roundhouse.api.common.Placement;
import dev.roundhouse.api.common.Resources;
import io.fabric8.crd.generator.annotation.PreserveUnknownFields;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.model.annotation.SpecReplicas;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public record WorkersSpec(
        @OnChange(LIVE)
        @SpecReplicas
        @Default("1")
        @Min(0)
        @Max(1000)
        @JsonPropertyDescription(
                "How many workers run. kubectl scale sets it. With none, the cluster takes no queries.")
        int replicas,

        @OnChange(LIVE)
        @JsonPropertyDescription("Sets the number of workers by the load, in place of replicas.")
        @Nullable
        AutoscalingSpec autoscaling,

        @JsonPropertyDescription(ConfigRules.RESOURCES_DESCRIPTION)
        Resources resources,

        @Size(max = ConfigRules.MAX_PROPERTIES)
        @ValidationRule(value = ConfigRules.NAMES, message = ConfigRules.NAMES_MESSAGE)
        @ValidationRule(value = ConfigRules.NOT_RESERVED, message = ConfigRules.NOT_RESERVED_MESSAGE)
        @JsonPropertyDescription("Entries of config.properties on the workers, over those of spec.config.")
        Map<String, String> config,

        @ItemFormat(pattern = ConfigRules.JVM_OPTION, maxLength = 4096)
        @JsonPropertyDescription("JVM options on the workers, after those of spec.jvmOptions.")
        List<String> jvmOptions,

        @JsonPropertyDescription("Where the workers run.") Placement placement,

        @PreserveUnknownFields
        @JsonPropertyDescription(TEMPLATE_DESCRIPTION + " The container is named trino.")
        @Nullable
        JsonNode podTemplate)
        implements RoleSpec {
    public WorkersSpec {
        resources = requireNonNullElse(resources, Resources.NONE);
        config = Absent.asEmpty(config);
        jvmOptions = Absent.asEmpty(jvmOptions);
        placement = requireNonNullElse(placement, Placement.ANYWHERE);
        podTemplate = Absent.asNull(podTemplate);
    }
}
