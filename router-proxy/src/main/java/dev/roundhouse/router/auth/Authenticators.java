package dev.roundhouse.router.auth;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.RouterCredentials;
import dev.roundhouse.api.router.Authentication;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

public final class Authenticators {
    private Authenticators() {}

    /**
     * Also checks the TLS certificate and key, where there are any. It does no I/O, and leaves the previous
     * authenticator as it was.
     *
     * @param previous hands over what still holds of its checked passwords and fetched keys
     * @return null for the type None
     * @throws InvalidManifestException if the credentials can't be used
     */
    public static @Nullable Authenticator create(
            QueryRouterSpec spec, RouterCredentials credentials, @Nullable Authenticator previous) {
        return create(spec.authentication(), credentials, previous, InstantSource.system());
    }

    static @Nullable Authenticator create(
            Authentication spec, RouterCredentials credentials, @Nullable Authenticator previous, InstantSource clock) {
        if (credentials.tlsCertificate() != null || credentials.tlsKey() != null) {
            TlsPair.read(
                    requireNonNullElse(credentials.tlsCertificate(), ""), requireNonNullElse(credentials.tlsKey(), ""));
        }
        if (spec.type() == Authentication.Type.None) {
            return null;
        }
        Workers workers = previous == null ? new Workers() : previous.workers();
        Scheme before = previous == null ? null : previous.scheme();
        Map<String, Set<String>> groups = UserFiles.groupsByUser(requireNonNullElse(credentials.groupFile(), ""));
        Scheme scheme = spec.type() == Authentication.Type.Password
                ? new Passwords(
                        UserFiles.hashes(required(credentials.passwordFile(), "password")),
                        groups,
                        workers,
                        PasswordHash::matches,
                        before instanceof Passwords passwords ? passwords : null)
                : tokens(required(spec.jwt(), "jwt"), credentials, workers, before, clock);
        return new Authenticator(
                scheme, new Impersonations(requireNonNullElse(spec.impersonation(), List.of()), groups), workers);
    }

    private static Tokens tokens(
            Authentication.JwtSpec spec,
            RouterCredentials credentials,
            Workers workers,
            @Nullable Scheme previous,
            InstantSource clock) {
        KeyEndpoint endpoint = KeyEndpoint.of(spec.jwksUrl(), credentials.jwksAuthority());
        if (previous instanceof Tokens tokens && tokens.keys().endpoint().equals(endpoint)) {
            return tokens.spec().equals(spec) ? tokens : new Tokens(spec, tokens.keys(), workers, clock);
        }
        return new Tokens(spec, new SigningKeys(endpoint, clock), workers, clock);
    }

    private static <T> T required(@Nullable T value, String field) {
        if (value == null) {
            throw new InvalidManifestException("spec.authentication." + field, "this type needs it");
        }
        return value;
    }
}
