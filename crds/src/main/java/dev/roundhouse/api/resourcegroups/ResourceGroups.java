package dev.roundhouse.api.resourcegroups;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.SchemaSwap;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

@SchemaSwap(originalType = ResourceGroup.class, fieldName = "subGroups", depth = ResourceGroups.MAX_DEPTH - 1)
@ValidationRule(
        value =
                "self.selectors.all(s, self.rootGroups.exists(g, s.group == g.name || s.group.startsWith(g.name + '.')))",
        message = "every selector's group must begin with the name of a root group",
        fieldPath = ".selectors")
public record ResourceGroups(
        @Required @Size(min = 1, max = 64) @JsonPropertyDescription("The groups at the top of the tree.")
        List<ResourceGroup> rootGroups,

        @Required
        @Size(min = 1, max = 512)
        @JsonPropertyDescription(
                "Which group a query joins. The first selector that matches decides, and a query that matches none is rejected.")
        List<Selector> selectors,

        @Pattern(Formats.DURATION)
        @JsonPropertyDescription("The period over which CPU limits hold, such as 1h. Required with any CPU limit.")
        @Nullable
        String cpuQuotaPeriod,

        @Pattern(Formats.DURATION)
        @JsonPropertyDescription("The period over which scan limits hold, such as 1h. Required with any scan limit.")
        @Nullable
        String physicalDataScanQuotaPeriod) {
    public static final int MAX_DEPTH = 8;

    /** The root group of the operator's own statements. No other query can join it. */
    public static final String RESERVED_GROUP = "roundhouse-operator";

    /** What Trino does when it has no resource groups: one group, with the limits of its built-in manager. */
    public static final ResourceGroups DEFAULT = new ResourceGroups(
            List.of(new ResourceGroup(
                    "global", null, 5000, null, 1000, null, null, null, null, null, null, null, null)),
            List.of(new Selector(null, null, null, null, null, null, null, null, null, "global")),
            null,
            null);
}
