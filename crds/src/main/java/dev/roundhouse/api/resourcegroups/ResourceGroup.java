package dev.roundhouse.api.resourcegroups;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

@ValidationRule(
        value = "has(self.hardConcurrencyLimit) || has(self.maxRunning)",
        message = "hardConcurrencyLimit is required")
@ValidationRule(
        value =
                "!has(self.softConcurrencyLimit) || !has(self.hardConcurrencyLimit) || self.softConcurrencyLimit <= self.hardConcurrencyLimit",
        message = "softConcurrencyLimit must not exceed hardConcurrencyLimit")
@ValidationRule(
        value = "!has(self.softCpuLimit) || has(self.hardCpuLimit)",
        message = "softCpuLimit needs hardCpuLimit")
public record ResourceGroup(
        @Required
        @Size(max = 128)
        @Pattern("^([^.${}]|\\$\\{[a-zA-Z][a-zA-Z0-9]*\\})+$")
        @JsonPropertyDescription(
                "The group's name, without dots. ${USER}, ${SOURCE} or the name of a capture in a selector makes one group for each value.")
        String name,

        @Pattern(Formats.SIZE_OR_PERCENT)
        @JsonPropertyDescription(
                "Memory in use above which new queries wait: a size such as 10GB, or a share of the cluster such as 80%. All of it when absent.")
        @Nullable
        String softMemoryLimit,

        @Min(0)
        @JsonPropertyDescription("How many queries may wait before more are rejected. None when absent.")
        @Nullable
        Integer maxQueued,

        @Min(0) @JsonPropertyDescription("Running queries above which the group yields to its siblings.") @Nullable
        Integer softConcurrencyLimit,

        @Min(0) @JsonPropertyDescription("How many queries may run at once.") @Nullable
        Integer hardConcurrencyLimit,

        @Min(0) @JsonPropertyDescription("Trino's other name for hardConcurrencyLimit.") @Nullable
        Integer maxRunning,

        @Pattern("^(?i)(fair|weighted|weighted_fair|query_priority)$")
        @JsonPropertyDescription(
                "How the next query or subgroup is chosen: fair (when absent), weighted, weighted_fair or query_priority.")
        @Nullable
        String schedulingPolicy,

        @Min(1)
        @JsonPropertyDescription("The group's weight under a parent with a weighted policy. 1 when absent.")
        @Nullable
        Integer schedulingWeight,

        @JsonPropertyDescription("Whether the group's statistics are exported through JMX.") @Nullable
        Boolean jmxExport,

        @Pattern(Formats.DURATION)
        @JsonPropertyDescription("CPU time in one cpuQuotaPeriod above which fewer queries may run.")
        @Nullable
        String softCpuLimit,

        @Pattern(Formats.DURATION)
        @JsonPropertyDescription("CPU time in one cpuQuotaPeriod above which new queries wait.")
        @Nullable
        String hardCpuLimit,

        @Pattern(Formats.SIZE)
        @JsonPropertyDescription(
                "Data read in one physicalDataScanQuotaPeriod above which new queries wait. Trino 476 lacks it.")
        @Nullable
        String hardPhysicalDataScanLimit,

        @JsonPropertyDescription(
                "Groups under this one, with the same fields, to 8 levels in all. A group that has any takes no queries itself.")
        @Nullable
        List<ResourceGroup> subGroups) {}
