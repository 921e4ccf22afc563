package dev.roundhouse.router.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.jwk.JWKSet;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyEndpointTest {
    @Test
    void trustsOnlyTheGivenAuthority(@TempDir Path folder) throws Exception {
        TestAuthority authority = new TestAuthority(folder);
        String other = new TestAuthority(folder).certificate();
        try (TestIssuer issuer = TestIssuer.start(authority.issue())) {
            assertThat(patient(issuer, other + authority.certificate()).fetch())
                    .containsExactly(issuer.key().toPublicJWK());
            assertThatThrownBy(patient(issuer, other)::fetch).hasCauseInstanceOf(SSLHandshakeException.class);
            assertThatThrownBy(patient(issuer, null)::fetch).hasCauseInstanceOf(SSLHandshakeException.class);
        }
    }

    @Test
    void refusesWhatIsNotASmallKeySet() throws IOException {
        try (TestIssuer issuer = TestIssuer.start()) {
            KeyEndpoint endpoint = patient(issuer, null);
            String keys = new JWKSet(issuer.key()).toString();
            issuer.answer(200, keys + " ".repeat(KeyEndpoint.MAX_BYTES - keys.length()));
            assertThat(endpoint.fetch()).hasSize(1);
            issuer.answer(200, keys + " ".repeat(KeyEndpoint.MAX_BYTES));
            assertThatThrownBy(endpoint::fetch).isInstanceOf(IOException.class);
            for (String body : List.of("<html>", "null", "{}", "")) {
                issuer.answer(200, body);
                assertThatThrownBy(endpoint::fetch).hasMessage("the answer is not a JWK set");
            }
            issuer.answer(exchange -> {
                exchange.getResponseHeaders().set("Location", issuer.jwksUrl());
                exchange.sendResponseHeaders(302, -1);
                exchange.close();
            });
            assertThatThrownBy(endpoint::fetch).hasMessage("status 302");
        }
    }

    @Test
    void givesUpOnABodyThatNeverEnds() throws IOException {
        try (TestIssuer issuer = TestIssuer.start()) {
            issuer.answer(exchange -> {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().flush();
            });
            assertThatThrownBy(new KeyEndpoint(URI.create(issuer.jwksUrl()), List.of(), Duration.ofMillis(300))::fetch)
                    .hasMessage("no whole answer in 300 ms");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://issuer.example/", "http://localhost:1@issuer.example/", "https://", "https://a/{}"})
    void refusesAnUnsafeUrlWithoutFetching(String url) {
        assertThatThrownBy(() -> KeyEndpoint.of(url, null))
                .isInstanceOf(InvalidManifestException.class)
                .hasMessageStartingWith("spec.authentication.jwt.jwksUrl: ");
    }

    private static KeyEndpoint patient(TestIssuer issuer, String authority) {
        KeyEndpoint endpoint = KeyEndpoint.of(issuer.jwksUrl(), authority);
        return new KeyEndpoint(endpoint.url(), endpoint.authorities(), Duration.ofMinutes(1));
    }
}
