package dev.roundhouse.trino.plugin.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.api.live.TrinoWiring;
import io.trino.spi.security.AccessDeniedException;
import io.trino.spi.security.HeaderAuthenticator;
import io.trino.spi.security.HeaderAuthenticatorFactory;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Knows the operator, and a router that speaks for a user, by tokens derived from the shared secret. */
public final class TokenAuthenticatorFactory implements HeaderAuthenticatorFactory {
    private final RouterTrust routers;

    public TokenAuthenticatorFactory(RouterTrust routers) {
        this.routers = routers;
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public HeaderAuthenticator create(Map<String, String> config) {
        SharedSecret secret = SharedSecret.fromEnvironment();
        String operatorToken = secret.operatorToken();
        String routerToken = RouterIdentity.token(secret.value());
        return headers -> {
            if (holds(headers, OperatorPrincipal.TOKEN_HEADER, operatorToken)) {
                return new OperatorPrincipal();
            }
            if (holds(headers, RouterIdentity.TOKEN_HEADER, routerToken)) {
                return vouchedUser(headers);
            }
            throw new AccessDeniedException("Neither the operator nor a router");
        };
    }

    private Principal vouchedUser(HeaderAuthenticator.Headers headers) {
        String user = URLDecoder.decode(only(headers, RouterIdentity.USER_HEADER), UTF_8);
        if (user.isEmpty()) {
            throw new AccessDeniedException("The router named no user");
        }
        routers.vouchedFor(
                user,
                Stream.of(only(headers, RouterIdentity.GROUPS_HEADER).split(",", -1))
                        .filter(group -> !group.isEmpty())
                        .map(group -> URLDecoder.decode(group, UTF_8))
                        .collect(Collectors.toUnmodifiableSet()));
        return new RouterPrincipal(user);
    }

    private static boolean holds(HeaderAuthenticator.Headers headers, String name, String token) {
        return MessageDigest.isEqual(token.getBytes(UTF_8), only(headers, name).getBytes(UTF_8));
    }

    private static String only(HeaderAuthenticator.Headers headers, String name) {
        List<String> values = headers.getHeader(name);
        return values != null && values.size() == 1 ? values.getFirst() : "";
    }
}
