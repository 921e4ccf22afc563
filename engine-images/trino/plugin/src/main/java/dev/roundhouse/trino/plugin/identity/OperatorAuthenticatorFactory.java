package dev.roundhouse.trino.plugin.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundhouse.api.live.TrinoWiring;
import io.trino.spi.security.AccessDeniedException;
import io.trino.spi.security.HeaderAuthenticator;
import io.trino.spi.security.HeaderAuthenticatorFactory;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;

public final class OperatorAuthenticatorFactory implements HeaderAuthenticatorFactory {
    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public HeaderAuthenticator create(Map<String, String> config) {
        byte[] token = SharedSecret.fromEnvironment().operatorToken().getBytes(UTF_8);
        return headers -> {
            List<String> sent = headers.getHeader(OperatorPrincipal.TOKEN_HEADER);
            if (sent == null
                    || sent.size() != 1
                    || !MessageDigest.isEqual(token, sent.getFirst().getBytes(UTF_8))) {
                throw new AccessDeniedException("Not the operator");
            }
            return new OperatorPrincipal();
        };
    }
}
