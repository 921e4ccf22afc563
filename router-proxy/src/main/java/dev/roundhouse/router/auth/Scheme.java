package dev.roundhouse.router.auth;

import java.util.concurrent.CompletableFuture;

/** One kind of Authorization header. */
sealed interface Scheme permits Passwords, Tokens {
    /** The header's first word. */
    String name();

    /** The answer to a request without such a header. */
    NotAuthenticatedException missing();

    /** Checks the rest of the header. It may throw the NotAuthenticatedException for one that is malformed. */
    CompletableFuture<Identity> verify(String credentials);
}
