package dev.roundhouse.router.auth;

import static dev.roundhouse.router.auth.Tokens.refusal;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.roundhouse.api.router.Authentication;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a token says, once its signature is known to be good. */
record Claims(Identity identity, Instant notBefore, Instant expiry) {
    /** How far the issuer's clock may be from ours. */
    private static final Duration LEEWAY = Duration.ofSeconds(30);

    static Claims read(SignedJWT token, Authentication.JwtSpec spec) {
        JWTClaimsSet claims;
        try {
            claims = token.getJWTClaimsSet();
        } catch (ParseException e) {
            throw refusal("The token's claims are malformed.");
        }
        if (!spec.issuer().equals(claims.getIssuer())) {
            throw refusal("The token is from another issuer.");
        }
        if (!claims.getAudience().contains(spec.audience())) {
            throw refusal("The token is for another audience.");
        }
        if (claims.getExpirationTime() == null) {
            throw refusal("The token has no expiry.");
        }
        Map<String, Object> all = claims.getClaims();
        String user = user(all, requireNonNullElse(spec.userClaim(), "sub"));
        return new Claims(
                new Identity(
                        user,
                        user,
                        names(all, requireNonNullElse(spec.groupsClaim(), "groups")),
                        spec.rolesClaim() == null ? Set.of() : names(all, spec.rolesClaim())),
                claims.getNotBeforeTime() == null
                        ? Instant.MIN
                        : claims.getNotBeforeTime().toInstant(),
                claims.getExpirationTime().toInstant());
    }

    Identity identityAt(Instant now) {
        if (!now.minus(LEEWAY).isBefore(expiry)) {
            throw refusal("The token has expired.");
        }
        if (now.plus(LEEWAY).isBefore(notBefore)) {
            throw refusal("The token is not valid yet.");
        }
        return identity;
    }

    private static String user(Map<?, ?> claims, String claim) {
        if (!(find(claims, claim) instanceof String user)) {
            throw refusal("The token has no user name in the claim " + claim + ".");
        }
        Optional<String> problem = UserNames.problem(user);
        if (problem.isPresent()) {
            throw refusal("The token's user name " + problem.get() + ".");
        }
        return user;
    }

    /** A claim of another shape is refused, because passing over it would let the user slip past a deny rule. */
    private static Set<String> names(Map<?, ?> claims, String claim) {
        return switch (find(claims, claim)) {
            case null -> Set.of();
            case String name -> name.isEmpty() ? Set.of() : Set.of(name);
            case List<?> names
            when names.stream().allMatch(String.class::isInstance) ->
                names.stream()
                        .map(String.class::cast)
                        .filter(name -> !name.isEmpty())
                        .collect(toSet());
            default -> throw refusal("The token's claim " + claim + " is neither a string nor a list of strings.");
        };
    }

    /** A name may hold dots at any depth, as URLs and client ids do, so a literal name is always tried first. */
    private static @Nullable Object find(Map<?, ?> claims, String path) {
        Object found = claims.get(path);
        for (int dot = path.lastIndexOf('.'); found == null && dot > 0; dot = path.lastIndexOf('.', dot - 1)) {
            if (claims.get(path.substring(0, dot)) instanceof Map<?, ?> inner) {
                found = find(inner, path.substring(dot + 1));
            }
        }
        return found;
    }
}
