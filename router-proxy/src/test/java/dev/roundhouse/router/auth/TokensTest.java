package dev.roundhouse.router.auth;

import static dev.roundhouse.router.auth.Outcomes.assertFails;
import static dev.roundhouse.router.auth.Outcomes.assertRefused;
import static java.util.Collections.singletonMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import dev.roundhouse.api.live.RouterCredentials;
import dev.roundhouse.api.router.Authentication;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
    private static final Map<String, String> ANA = Map.of("sub", "ana");

    private final AtomicReference<Instant> now =
            new AtomicReference<>(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    private TestIssuer issuer;
    private Authenticator authenticator;

    @BeforeEach
    void start() throws IOException {
        issuer = TestIssuer.start();
        configure(TestIssuer.AUDIENCE, null, null, null);
    }

    @AfterEach
    void stop() {
        issuer.close();
    }

    @Test
    void remembersAGoodToken() {
        String token = issuer.token("ana", "bi", "hr");
        Identity ana = new Identity("ana", "ana", Set.of("bi", "hr"), Set.of());
        assertThat(present(token).join()).isEqualTo(ana);
        configure(TestIssuer.AUDIENCE, null, null, null);
        assertThat(present(token)).isCompletedWithValue(ana);

        configure("another", null, null, null);
        assertRefused(present(token)).withMessage("The token is for another audience.");
        assertThat(issuer.fetches()).isEqualTo(1);
    }

    @Test
    void findsClaimsByLiteralNameAndThenByPath() {
        configure(TestIssuer.AUDIENCE, "email", "https://example.com/groups", "access.my.client.roles");
        Map<String, Object> claims = new HashMap<>(Map.of(
                "aud",
                List.of("other", TestIssuer.AUDIENCE),
                "email",
                "ana@example.com",
                "https://example.com/groups",
                "bi, hr",
                "access",
                Map.of("my.client", Map.of("roles", List.of("reader")))));
        assertThat(present(issuer.token(claims)).join())
                .isEqualTo(new Identity("ana@example.com", "ana@example.com", Set.of("bi, hr"), Set.of("reader")));
        claims.put("access.my.client.roles", "literal");
        assertThat(present(issuer.token(claims)).join().roles()).containsExactly("literal");
    }

    static Stream<Arguments> badClaims() {
        return Stream.of(
                Arguments.of("iss", TestIssuer.ISSUER + "/", "another issuer"),
                Arguments.of("iss", null, "another issuer"),
                Arguments.of("aud", List.of("other"), "another audience"),
                Arguments.of("aud", null, "another audience"),
                Arguments.of("exp", null, "no expiry"),
                Arguments.of("exp", "tomorrow", "malformed"),
                Arguments.of("sub", null, "no user name in the claim sub"),
                Arguments.of("sub", "", "is empty"),
                Arguments.of("sub", "ana ", "space"),
                Arguments.of("sub", "ana\r\nX: y", "control character"),
                Arguments.of("sub", "roundhouse-operator", "reserved"),
                Arguments.of("sub", "roundhouse-monitor", "reserved"),
                Arguments.of("groups", List.of("bi", 7), "neither a string nor a list"),
                Arguments.of("padding", "x".repeat(64 * 1024), "larger than 64 KiB"));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("badClaims")
    void refusesABadClaim(String claim, Object value, String problem) {
        Map<String, Object> claims = new HashMap<>(ANA);
        claims.putAll(singletonMap(claim, value));
        assertRefused(present(issuer.token(claims))).withMessageContaining(problem);
    }

    @Test
    void datesBindRememberedTokensToo() {
        long start = now.get().getEpochSecond();
        String token = issuer.token(Map.of("sub", "ana", "nbf", start + 31, "exp", start + 60));
        assertRefused(present(token)).withMessage("The token is not valid yet.");
        pass(Duration.ofSeconds(1));
        assertAccepted(token);
        pass(Duration.ofSeconds(88));
        assertAccepted(token);
        pass(Duration.ofSeconds(1));
        assertRefused(present(token)).withMessage("The token has expired.");
    }

    @Test
    void onlyTheIssuersSigningKeysCount() throws JOSEException {
        RSAKey rsa = new RSAKeyGenerator(2048).keyID("rsa").generate();
        RSAKey forEncryption =
                new RSAKey.Builder(rsa).keyID("other").keyUse(KeyUse.ENCRYPTION).build();
        issuer.publish(rsa, forEncryption, issuer.key());
        assertAccepted(TestIssuer.token(rsa, JWSAlgorithm.RS256, ANA));
        assertAccepted(TestIssuer.token(rsa, JWSAlgorithm.PS512, ANA));

        List<String> ana = Splitter.on('.').splitToList(issuer.token("ana"));
        List<String> bob = Splitter.on('.').splitToList(issuer.token("bob"));
        for (String token : List.of(
                String.join(".", ana.get(0), bob.get(1), ana.get(2)),
                TestIssuer.token(TestIssuer.newKey(issuer.key().getKeyID()), JWSAlgorithm.ES256, ANA),
                TestIssuer.token(new RSAKey.Builder(rsa).keyID("other").build(), JWSAlgorithm.RS256, ANA))) {
            assertRefused(present(token)).withMessage("The token is not signed by a key of the issuer.");
        }
        JWK shared = new OctetSequenceKey.Builder(rsa.toPublicKey().getEncoded())
                .keyID("rsa")
                .build();
        assertRefused(present(TestIssuer.token(shared, JWSAlgorithm.HS256, ANA)))
                .withMessage("The token must be signed with RSA or ECDSA.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"alg\":\"none\"}", "null", "[]", "{\"alg\":null}", "{\"alg\":\"ES256\",\"kid\":7}"})
    void malformedTokenCostsNoFetch(String header) {
        for (String rest : List.of("", ".e30.", ".e30.AAAA")) {
            assertRefused(present(Base64URL.encode(header) + rest)).withMessage("The token is not a signed JWT.");
        }
        assertThat(issuer.fetches()).isZero();
    }

    @Test
    void unknownKeysCauseOneFetchAtATime() {
        String old = issuer.token("ana");
        assertAccepted(old);
        issuer.rotate();
        assertRefused(present(issuer.token("ana")));
        assertThat(issuer.fetches()).isEqualTo(1);

        pass(SigningKeys.BETWEEN_FETCHES);
        Stream.generate(() -> present(issuer.token("ana")))
                .limit(20)
                .toList()
                .forEach(result -> assertThat(result.join().user()).isEqualTo("ana"));
        assertRefused(present(old));
        assertThat(issuer.fetches()).isEqualTo(2);
    }

    @Test
    void withdrawnKeyStopsWorkingWithinMinutes() {
        String token = issuer.token("ana");
        assertAccepted(token);
        issuer.rotate();
        pass(SigningKeys.FRESH);
        assertRefused(present(token));
    }

    @Test
    void outageIsBridgedAndNeverBlamedOnTheToken() {
        String token = issuer.token("ana");
        issuer.fail();
        assertFails(present(token), BusyException.class);
        assertFails(present(token), BusyException.class);
        assertThat(issuer.fetches()).isEqualTo(1);

        issuer.recover();
        pass(SigningKeys.BETWEEN_FETCHES);
        assertAccepted(token);

        issuer.fail();
        pass(SigningKeys.FRESH);
        assertAccepted(issuer.token("ana"));
        assertFails(present(TestIssuer.token(TestIssuer.newKey("new"), JWSAlgorithm.ES256, ANA)), BusyException.class);
        pass(SigningKeys.OUTAGE);
        assertFails(present(token), BusyException.class);
    }

    private void assertAccepted(String token) {
        assertThat(present(token).join().user()).isEqualTo("ana");
    }

    private CompletableFuture<Identity> present(String token) {
        return authenticator.authenticate("Bearer " + token, null);
    }

    private void pass(Duration time) {
        now.set(now.get().plus(time));
    }

    private void configure(String audience, String user, String groups, String roles) {
        var jwt = new Authentication.JwtSpec(TestIssuer.ISSUER, audience, issuer.jwksUrl(), null, user, groups, roles);
        authenticator = Authenticators.create(
                new Authentication(Authentication.Type.Jwt, null, jwt, null),
                RouterCredentials.NONE,
                authenticator,
                now::get);
    }
}
