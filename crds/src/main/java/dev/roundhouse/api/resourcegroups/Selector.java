package dev.roundhouse.api.resourcegroups;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record Selector(
        @JsonPropertyDescription("A Java regular expression for the whole user name.") @Nullable
        String user,

        @JsonPropertyDescription("A Java regular expression for any one of the user's groups.") @Nullable
        String userGroup,

        @JsonPropertyDescription("A Java regular expression for the user before SET SESSION AUTHORIZATION.") @Nullable
        String originalUser,

        @JsonPropertyDescription("A Java regular expression for the name that was authenticated.") @Nullable
        String authenticatedUser,

        @JsonPropertyDescription("A Java regular expression for the client's source.") @Nullable
        String source,

        @JsonPropertyDescription("A Java regular expression for the whole statement. Trino 476 lacks it.") @Nullable
        String queryText,

        @Pattern(
                "^(?i)(select|explain|describe|insert|update|delete|analyze|data_definition|alter_table_execute|merge)$")
        @JsonPropertyDescription(
                "The kind of statement: SELECT, EXPLAIN, DESCRIBE, INSERT, UPDATE, DELETE, MERGE, ANALYZE, DATA_DEFINITION or ALTER_TABLE_EXECUTE.")
        @Nullable
        String queryType,

        @JsonPropertyDescription("Tags that the client must all have sent.") @Nullable
        List<String> clientTags,

        @JsonPropertyDescription("Ranges, ends included, that the client's own estimates must lie in.") @Nullable
        Estimates selectorResourceEstimate,

        @Required
        @Size(min = 1, max = 512)
        @JsonPropertyDescription("The group to join, as the names from its root down, joined by dots.")
        String group) {
    public record Estimates(
            @JsonPropertyDescription("The estimated elapsed time.") @Nullable
            DurationRange executionTime,

            @JsonPropertyDescription("The estimated CPU time.") @Nullable
            DurationRange cpuTime,

            @JsonPropertyDescription("The estimated peak memory.") @Nullable
            SizeRange peakMemory) {}

    public record DurationRange(
            @Pattern(Formats.DURATION) @JsonPropertyDescription("The least, such as 30s.") @Nullable
            String min,

            @Pattern(Formats.DURATION) @JsonPropertyDescription("The most, such as 5m.") @Nullable
            String max) {}

    public record SizeRange(
            @Pattern(Formats.SIZE) @JsonPropertyDescription("The least, such as 100MB.") @Nullable
            String min,

            @Pattern(Formats.SIZE) @JsonPropertyDescription("The most, such as 10GB.") @Nullable
            String max) {}
}
