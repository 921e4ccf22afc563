package dev.roundhouse.router.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;

/** Signs tokens, and publishes its keys on loopback. */
public final class TestIssuer implements AutoCloseable {
    public static final String ISSUER = "https://issuer.example";
    public static final String AUDIENCE = "roundhouse";

    private final HttpServer server;
    private final AtomicInteger fetches = new AtomicInteger();
    private volatile JWK key;
    private volatile HttpHandler answer;

    private TestIssuer(HttpServer server) {
        this.server = server;
        rotate();
        server.createContext("/keys", exchange -> {
            fetches.incrementAndGet();
            answer.handle(exchange);
        });
        server.start();
    }

    public static TestIssuer start() throws IOException {
        return new TestIssuer(HttpServer.create(loopback(), 0));
    }

    public static TestIssuer start(TestAuthority.Server tls) throws IOException, GeneralSecurityException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(TlsPair.read(tls.certificate(), tls.key()).keyManagers().getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(loopback(), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        return new TestIssuer(server);
    }

    public String jwksUrl() {
        return "%s://127.0.0.1:%d/keys"
                .formatted(
                        server instanceof HttpsServer ? "https" : "http",
                        server.getAddress().getPort());
    }

    /** A token that is good for a day. */
    public String token(String user, String... groups) {
        return token(Map.of("sub", user, "groups", List.of(groups)));
    }

    /** The claims are laid over a good iss, aud and exp. A null removes one. */
    public String token(Map<String, ?> claims) {
        return token(key, JWSAlgorithm.ES256, claims);
    }

    static String token(JWK key, JWSAlgorithm algorithm, Map<String, ?> claims) {
        Map<String, Object> all = new HashMap<>(Map.of(
                "iss",
                ISSUER,
                "aud",
                AUDIENCE,
                "exp",
                Instant.now().plus(Duration.ofDays(1)).getEpochSecond()));
        all.putAll(claims);
        all.values().removeIf(Objects::isNull);
        try {
            JWSObject token = new JWSObject(
                    new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(), new Payload(all));
            token.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
            return token.serialize();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Signs with a new key from now on, and withdraws the old one. */
    public void rotate() {
        key = newKey(UUID.randomUUID().toString());
        recover();
    }

    /** Answers every fetch with an error until it recovers. */
    public void fail() {
        answer(500, "");
    }

    public void recover() {
        publish(key);
    }

    public int fetches() {
        return fetches.get();
    }

    JWK key() {
        return key;
    }

    static JWK newKey(String id) {
        try {
            return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    void publish(JWK... keys) {
        answer(200, new JWKSet(List.of(keys)).toString());
    }

    void answer(int status, String body) {
        answer(exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
        });
    }

    void answer(HttpHandler handler) {
        answer = handler;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static InetSocketAddress loopback() {
        return new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
    }
}
