package dev.roundhouse.api.trino;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Absent;
import java.util.List;

public record Applied(
        @JsonPropertyDescription("The Catalogs whose present spec is in force.")
        List<String> catalogs,

        @JsonPropertyDescription("The SqlFunctions whose present spec is in force.")
        List<String> functions,

        @JsonPropertyDescription("Whether the present spec.resourceGroups is in force.")
        boolean resourceGroups,

        @JsonPropertyDescription("Whether the present spec.accessControl is in force.")
        boolean accessControl) {
    public static final Applied NOTHING = new Applied(List.of(), List.of(), false, false);

    public Applied {
        catalogs = Absent.asEmpty(catalogs);
        functions = Absent.asEmpty(functions);
    }
}
