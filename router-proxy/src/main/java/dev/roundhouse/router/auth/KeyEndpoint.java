package dev.roundhouse.router.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Where an issuer publishes its keys.
 *
 * @param authorities the only ones to trust, or none for the JVM's
 */
record KeyEndpoint(URI url, List<X509Certificate> authorities, Duration timeout) {
    static final int MAX_BYTES = 512 * 1024;

    private static final String URL_FIELD = "spec.authentication.jwt.jwksUrl";

    static KeyEndpoint of(String url, @Nullable String authority) {
        URI parsed;
        try {
            parsed = new URI(url);
        } catch (URISyntaxException e) {
            throw new InvalidManifestException(URL_FIELD, "not a URL: " + e.getReason());
        }
        String host = parsed.getHost();
        if (host == null || parsed.getUserInfo() != null || parsed.getPort() > 65535) {
            throw new InvalidManifestException(URL_FIELD, "it needs a valid host and port, and no user");
        }
        boolean loopback = host.equals("localhost") || host.equals("127.0.0.1");
        if (!"https".equals(parsed.getScheme()) && !(loopback && "http".equals(parsed.getScheme()))) {
            throw new InvalidManifestException(URL_FIELD, "it must use HTTPS, unless it is on loopback");
        }
        return new KeyEndpoint(
                parsed,
                authority == null
                        ? List.of()
                        : Pem.certificates(authority, "spec.authentication.jwt.caSecretName", "ca.crt"),
                Duration.ofSeconds(5));
    }

    /** Blocks. A redirect is not followed, since it could lead away from HTTPS or from the trusted host. */
    List<JWK> fetch() throws IOException {
        // Fetches are minutes apart, so a client that stayed would only hold threads and memory.
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(trust())
                .build();
        try {
            HttpResponse<String> response = client.sendAsync(
                            HttpRequest.newBuilder(url)
                                    .header("Accept", "application/json, application/jwk-set+json")
                                    .build(),
                            BodyHandlers.limiting(BodyHandlers.ofString(UTF_8), MAX_BYTES))
                    .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() != 200) {
                throw new IOException("status " + response.statusCode());
            }
            return parse(response.body());
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (TimeoutException e) {
            throw new IOException("no whole answer in " + timeout.toMillis() + " ms", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        } finally {
            client.shutdownNow();
        }
    }

    private static List<JWK> parse(String body) throws IOException {
        try {
            return List.copyOf(JWKSet.parse(body).toPublicJWKSet().getKeys());
        } catch (ParseException | RuntimeException e) {
            throw new IOException("the answer is not a JWK set", e);
        }
    }

    private SSLContext trust() throws IOException {
        try {
            if (authorities.isEmpty()) {
                return SSLContext.getDefault();
            }
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (X509Certificate authority : authorities) {
                store.setCertificateEntry("authority-" + store.size(), authority);
            }
            TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            managers.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
