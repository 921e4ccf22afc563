package dev.roundhouse.router.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.router.table.Backend;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.net.URLEncoder;
import java.util.Set;

/**
 * On whose behalf the router asks a cluster.
 *
 * @param verified whether the router vouches for the name. If not, the client's own headers state it
 */
public record Caller(String user, boolean verified, Set<String> groups) {
    public static final Caller MONITOR = new Caller(RouterIdentity.MONITOR_USER, true, Set.of());

    private static final CharSequence USER = HttpHeaders.createOptimized("X-Trino-User");
    private static final CharSequence ORIGINAL_USER = HttpHeaders.createOptimized("X-Trino-Original-User");
    private static final CharSequence ORIGINAL_ROLES = HttpHeaders.createOptimized("X-Trino-Original-Roles");

    public Caller {
        groups = Set.copyOf(groups);
    }

    public static void removeClaims(MultiMap headers) {
        headers.remove(HttpHeaders.AUTHORIZATION)
                .remove(USER)
                .remove(ORIGINAL_USER)
                .remove(ORIGINAL_ROLES);
    }

    /** Throws a {@link Refusal} if the cluster can't be told this name. */
    public void tell(Backend backend, MultiMap headers) {
        if (!verified) {
            return;
        }
        removeClaims(headers);
        if (backend.token() != null) {
            headers.set(RouterIdentity.TOKEN_HEADER, backend.token())
                    .set(RouterIdentity.USER_HEADER, encode(user))
                    .set(ClientOrigin.FORWARDED_PROTO, "https");
            if (!groups.isEmpty()) {
                headers.set(
                        RouterIdentity.GROUPS_HEADER,
                        groups.stream().sorted().map(Caller::encode).collect(joining(",")));
            }
        } else if (user.equals(user.strip()) && ISO_8859_1.newEncoder().canEncode(user)) {
            headers.set(USER, user);
        } else {
            throw new Refusal(
                    Refusal.Code.PERMISSION_DENIED,
                    "The user name can't be passed to cluster " + backend.name() + " in a header unchanged.");
        }
    }

    private static String encode(String name) {
        return URLEncoder.encode(name, UTF_8);
    }
}
