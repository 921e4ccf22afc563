package dev.roundhouse.router.auth;

import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An issuer's keys. A token waits for a fetch when they are old or lack its key, but fetches are spaced out, so that
 * made-up key ids can't flood the issuer. Once a fetch has failed, the old keys serve without waiting until one works.
 */
final class SigningKeys {
    static final Duration FRESH = Duration.ofMinutes(5);
    static final Duration OUTAGE = Duration.ofHours(6);
    static final Duration BETWEEN_FETCHES = Duration.ofSeconds(5);

    private static final int MAX_WAITING = 256;
    private static final Logger LOG = LoggerFactory.getLogger(SigningKeys.class);

    private final KeyEndpoint endpoint;
    private final InstantSource clock;
    private List<JWK> keys = List.of();
    private Instant fetched = Instant.EPOCH;
    private Instant attempted = Instant.EPOCH;
    private boolean failing;
    private boolean fetching;
    private final List<CompletableFuture<Boolean>> waiting = new ArrayList<>();

    SigningKeys(KeyEndpoint endpoint, InstantSource clock) {
        this.endpoint = endpoint;
        this.clock = clock;
    }

    KeyEndpoint endpoint() {
        return endpoint;
    }

    synchronized boolean trusts(JWK key) {
        return current().contains(key);
    }

    /** Fails with a BusyException if there is no such key and the issuer can't be asked. */
    synchronized CompletableFuture<List<JWK>> matching(JWSHeader header) {
        JWKMatcher matcher = JWKMatcher.forJWSHeader(header);
        List<JWK> found = current().stream().filter(matcher::matches).toList();
        if (!found.isEmpty()) {
            return CompletableFuture.completedFuture(found);
        }
        refresh();
        if (waiting.size() >= MAX_WAITING) {
            return CompletableFuture.failedFuture(unavailable());
        }
        CompletableFuture<Boolean> reached = new CompletableFuture<>();
        if (fetching) {
            waiting.add(reached);
        } else {
            reached.complete(!failing);
        }
        return reached.thenApply(answered -> afterFetch(matcher, answered));
    }

    private synchronized List<JWK> afterFetch(JWKMatcher matcher, boolean answered) {
        List<JWK> found = current().stream().filter(matcher::matches).toList();
        if (found.isEmpty() && !answered) {
            throw unavailable();
        }
        return found;
    }

    private List<JWK> current() {
        if (isWithin(fetched, FRESH)) {
            return keys;
        }
        refresh();
        return failing && isWithin(fetched, OUTAGE) ? keys : List.of();
    }

    private void refresh() {
        if (!fetching && !isWithin(attempted, BETWEEN_FETCHES)) {
            fetching = true;
            Thread.ofPlatform().daemon().name("signing-keys").start(this::fetch);
        }
    }

    private void fetch() {
        List<JWK> result = null;
        try {
            result = endpoint.fetch();
        } catch (IOException e) {
            LOG.warn(
                    "Can't fetch the token issuer's keys from {}: {}",
                    endpoint.url().getHost(),
                    e.getMessage());
        } finally {
            boolean answered = result != null;
            finish(result).forEach(waiter -> waiter.complete(answered));
        }
    }

    private synchronized List<CompletableFuture<Boolean>> finish(@Nullable List<JWK> result) {
        fetching = false;
        failing = result == null;
        attempted = clock.instant();
        if (result != null) {
            keys = result;
            fetched = attempted;
        }
        List<CompletableFuture<Boolean>> waiters = List.copyOf(waiting);
        waiting.clear();
        return waiters;
    }

    /** The distance counts either way, so that a clock that is set back does not stop the fetches. */
    private boolean isWithin(Instant then, Duration limit) {
        return Duration.between(then, clock.instant()).abs().compareTo(limit) < 0;
    }

    private static BusyException unavailable() {
        return new BusyException("The router can't fetch the token issuer's keys. Try again.");
    }
}
