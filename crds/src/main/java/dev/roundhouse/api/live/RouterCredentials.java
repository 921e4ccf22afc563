package dev.roundhouse.api.live;

import dev.roundhouse.api.router.Authentication;
import dev.roundhouse.api.router.QueryRouterSpec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The contents of the Secrets that a router's spec refers to, each as text, and absent where it needs none. */
public record RouterCredentials(
        @Nullable String passwordFile,
        @Nullable String groupFile,
        @Nullable String jwksAuthority,
        @Nullable String tlsCertificate,
        @Nullable String tlsKey) {
    public static final RouterCredentials NONE = new RouterCredentials(null, null, null, null, null);

    /** Finds the values of Secrets, wherever they are kept. */
    public interface Secrets {
        Optional<String> read(String name, String key);
    }

    /**
     * Reads what a spec refers to. A certificate that is to be generated is left out.
     *
     * @throws MissingSecretException if something that it needs is not there
     */
    public static RouterCredentials of(QueryRouterSpec spec, Secrets secrets) {
        Authentication.PasswordSpec password = spec.authentication().password();
        Authentication.JwtSpec jwt = spec.authentication().jwt();
        String passwords = password == null ? null : password.secretName();
        String authority = jwt == null ? null : jwt.caSecretName();
        String tls = spec.tls() == null ? null : spec.tls().secretName();
        return new RouterCredentials(
                required(secrets, "spec.authentication.password.secretName", passwords, "password.db"),
                passwords == null ? null : secrets.read(passwords, "group.db").orElse(null),
                required(secrets, "spec.authentication.jwt.caSecretName", authority, "ca.crt"),
                required(secrets, "spec.tls.secretName", tls, "tls.crt"),
                required(secrets, "spec.tls.secretName", tls, "tls.key"));
    }

    public RouterCredentials withCertificate(String certificate, String key) {
        return new RouterCredentials(passwordFile, groupFile, jwksAuthority, certificate, key);
    }

    private static @Nullable String required(Secrets secrets, String field, @Nullable String name, String key) {
        return name == null
                ? null
                : secrets.read(name, key).orElseThrow(() -> new MissingSecretException(field, name, key));
    }

    @Override
    public String toString() {
        return "RouterCredentials";
    }

    public static final class MissingSecretException extends RuntimeException {
        private final String field;

        MissingSecretException(String field, String name, String key) {
            super("there is no Secret " + name + " with the key " + key);
            this.field = field;
        }

        public String field() {
            return field;
        }
    }
}
