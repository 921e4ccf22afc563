package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.ItemFormat;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An absent field holds for every query. An empty list is refused, since it could mean either all or none. */
@ValidationRule(
        value =
                "has(self.users) || has(self.userGroups) || has(self.roles) || has(self.sources) || has(self.clientTags) || has(self.catalogs)"
                        + " || has(self.schemas) || has(self.clientAddresses) || has(self.tables) || has(self.statementTypes) || has(self.writes) || has(self.expression)",
        message = "a match needs at least one field; leave it out to match every query")
public record Match(
        @Size(min = 1)
        @JsonPropertyDescription("User names. * is a wildcard, here and in the other lists of names.")
        @Nullable
        List<String> users,

        @Size(min = 1) @JsonPropertyDescription("Groups of the user, from the group file or the token.") @Nullable
        List<String> userGroups,

        @Size(min = 1)
        @JsonPropertyDescription(
                "Roles of the user: those in the token, and the system role that the client has set, which Trino verifies.")
        @Nullable
        List<String> roles,

        @Size(min = 1) @JsonPropertyDescription("Sources, as clients state them.") @Nullable
        List<String> sources,

        @Size(min = 1) @JsonPropertyDescription("Client tags, any one of which the client must have sent.") @Nullable
        List<String> clientTags,

        @Size(min = 1)
        @JsonPropertyDescription("The session's catalog. To match what a statement reads, use tables.")
        @Nullable
        List<String> catalogs,

        @Size(min = 1) @JsonPropertyDescription("The session's schema.") @Nullable
        List<String> schemas,

        @Size(min = 1)
        @ItemFormat(pattern = Api.ADDRESS_RANGE_PATTERN, maxLength = 64)
        @JsonPropertyDescription("Addresses of the client, or ranges such as 10.1.0.0/16.")
        @Nullable
        List<String> clientAddresses,

        @Size(min = 1)
        @ItemFormat(pattern = "^[^.]+\\.[^.]+\\..+$", maxLength = 1024)
        @JsonPropertyDescription(
                "Tables as catalog.schema.table, any one of which the statement must name. Tables behind a view are not seen.")
        @Nullable
        List<String> tables,

        @Size(min = 1) @JsonPropertyDescription("Kinds of statement.") @Nullable
        List<StatementType> statementTypes,

        @JsonPropertyDescription("Whether the statement can change data, definitions or grants.") @Nullable
        Boolean writes,

        @Size(min = 1, max = 4096)
        @JsonPropertyDescription("A CEL expression over the same facts, which must be true.")
        @Nullable
        String expression) {}
