package dev.roundhouse.router.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.SignedJWT;
import dev.roundhouse.api.router.Authentication;
import java.text.ParseException;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Checks bearer tokens. A good one is remembered for as long as it is in date and its key is trusted. */
final class Tokens implements Scheme {
    private static final String CHALLENGE = "Bearer realm=\"Trino\", token_type=\"JWT\"";
    private static final int MAX_TOKEN_LENGTH = 64 * 1024;
    private static final int MAX_REMEMBERED_LENGTH = 2 * 1024 * 1024;
    private static final int MIN_RSA_BITS = 2048;
    private static final Set<JWSAlgorithm> ALGORITHMS = Set.of(
            JWSAlgorithm.RS256,
            JWSAlgorithm.RS384,
            JWSAlgorithm.RS512,
            JWSAlgorithm.PS256,
            JWSAlgorithm.PS384,
            JWSAlgorithm.PS512,
            JWSAlgorithm.ES256,
            JWSAlgorithm.ES384,
            JWSAlgorithm.ES512);

    private record Accepted(Claims claims, JWK key, int length) {}

    private final Authentication.JwtSpec spec;
    private final SigningKeys keys;
    private final Workers workers;
    private final InstantSource clock;
    private final Cache<HashCode, Accepted> accepted = CacheBuilder.newBuilder()
            .maximumWeight(MAX_REMEMBERED_LENGTH)
            .weigher((HashCode _, Accepted token) -> token.length())
            .build();

    Tokens(Authentication.JwtSpec spec, SigningKeys keys, Workers workers, InstantSource clock) {
        this.spec = spec;
        this.keys = keys;
        this.workers = workers;
        this.clock = clock;
    }

    static NotAuthenticatedException refusal(String message) {
        return new NotAuthenticatedException(CHALLENGE, message);
    }

    Authentication.JwtSpec spec() {
        return spec;
    }

    SigningKeys keys() {
        return keys;
    }

    @Override
    public String name() {
        return "Bearer";
    }

    @Override
    public NotAuthenticatedException missing() {
        return refusal("The router needs an access token.");
    }

    @Override
    public CompletableFuture<Identity> verify(String credentials) {
        if (credentials.length() > MAX_TOKEN_LENGTH) {
            throw refusal("The token is larger than 64 KiB.");
        }
        HashCode digest = Hashing.sha256().hashString(credentials, UTF_8);
        Accepted known = accepted.getIfPresent(digest);
        if (known != null && keys.trusts(known.key())) {
            return CompletableFuture.completedFuture(known.claims().identityAt(clock.instant()));
        }
        return workers.run(() -> parse(credentials))
                .thenCompose(token -> keys.matching(token.getHeader())
                        .thenCompose(candidates -> workers.run(() -> check(token, candidates, digest))));
    }

    private static SignedJWT parse(String text) {
        SignedJWT token;
        try {
            token = SignedJWT.parse(text);
        } catch (ParseException | RuntimeException e) {
            // Some malformed headers make the parser throw unchecked exceptions.
            throw refusal("The token is not a signed JWT.");
        }
        if (!ALGORITHMS.contains(token.getHeader().getAlgorithm())) {
            throw refusal("The token must be signed with RSA or ECDSA.");
        }
        return token;
    }

    private Identity check(SignedJWT token, List<JWK> candidates, HashCode digest) {
        JWK key = candidates.stream()
                .filter(candidate -> isSigned(token, candidate))
                .findFirst()
                .orElseThrow(() -> refusal("The token is not signed by a key of the issuer."));
        Claims claims = Claims.read(token, spec);
        Identity identity = claims.identityAt(clock.instant());
        accepted.put(digest, new Accepted(claims, key, token.getParsedString().length()));
        return identity;
    }

    private static boolean isSigned(SignedJWT token, JWK key) {
        try {
            return switch (key) {
                case RSAKey rsa -> rsa.size() >= MIN_RSA_BITS && token.verify(new RSASSAVerifier(rsa));
                case ECKey elliptic -> token.verify(new ECDSAVerifier(elliptic));
                default -> false;
            };
        } catch (JOSEException e) {
            return false;
        }
    }
}
