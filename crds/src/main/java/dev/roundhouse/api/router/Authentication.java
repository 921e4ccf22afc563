package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.roundhouse.api.common.Api;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

@ValidationRule(
        value = "has(self.password) == (self.type == 'Password')",
        message = "password goes with type Password, and only with it")
@ValidationRule(value = "has(self.jwt) == (self.type == 'Jwt')", message = "jwt goes with type Jwt, and only with it")
@ValidationRule(
        value = "!has(self.impersonation) || self.type != 'None'",
        message = "impersonation needs authentication")
public record Authentication(
        @Required
        @JsonPropertyDescription(
                "None trusts the user name that a client states. Password and Jwt verify it, over TLS.")
        Type type,

        @JsonPropertyDescription("Where the passwords are.") @Nullable
        PasswordSpec password,

        @JsonPropertyDescription("Which tokens are accepted.") @Nullable
        JwtSpec jwt,

        @Size(min = 1, max = 256) @JsonPropertyDescription("Who may act as whom. Nobody may when absent.") @Nullable
        List<Impersonation> impersonation) {
    public enum Type {
        None,
        Password,
        Jwt
    }

    public record PasswordSpec(
            @Required
            @Size(max = 253)
            @Pattern(Api.OBJECT_NAME_PATTERN)
            @JsonPropertyDescription(
                    "A Secret with the key password.db, of user:bcrypt-hash lines, and optionally group.db, of group:user,user lines.")
            String secretName) {}

    public record JwtSpec(
            @Required @Size(min = 1) @JsonPropertyDescription("The iss that a token must have.")
            String issuer,

            @Required @Size(min = 1) @JsonPropertyDescription("The aud that a token must have.")
            String audience,

            @Required
            @Pattern("^(https://\\S+|http://(localhost|127\\.0\\.0\\.1)[:/]\\S*)$")
            @JsonPropertyDescription(
                    "Where the issuer publishes its keys. It must use HTTPS, unless it is on loopback.")
            String jwksUrl,

            @Size(max = 253)
            @Pattern(Api.OBJECT_NAME_PATTERN)
            @JsonPropertyDescription(
                    "A Secret whose ca.crt is trusted for that URL, in place of the public authorities.")
            @Nullable
            String caSecretName,

            @Size(min = 1) @JsonPropertyDescription("The claim with the user's name. sub when absent.") @Nullable
            String userClaim,

            @Size(min = 1) @JsonPropertyDescription("The claim with the user's groups. groups when absent.") @Nullable
            String groupsClaim,

            @Size(min = 1)
            @JsonPropertyDescription("The claim with the user's roles. None is read when absent.")
            @Nullable
            String rolesClaim) {}

    @ValidationRule(value = "has(self.users) || has(self.userGroups)", message = "users or userGroups is required")
    public record Impersonation(
            @Size(min = 1) @JsonPropertyDescription("Authenticated users whom this is for. * is a wildcard.") @Nullable
            List<String> users,

            @Size(min = 1) @JsonPropertyDescription("Groups, one of which the authenticated user must be in.") @Nullable
            List<String> userGroups,

            @Required @Size(min = 1) @JsonPropertyDescription("The users whom they may act as.")
            List<String> mayActAs) {}
}
