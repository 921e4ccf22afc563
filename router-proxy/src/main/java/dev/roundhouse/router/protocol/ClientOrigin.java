package dev.roundhouse.router.protocol;

import dev.roundhouse.router.table.Backend;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;

/**
 * Where a client is, and how it addresses the router.
 *
 * @param address the client's IP address
 */
public record ClientOrigin(String scheme, String authority, String address) {
    static final CharSequence FORWARDED_PROTO = HttpHeaders.createOptimized("X-Forwarded-Proto");
    private static final CharSequence FORWARDED_HOST = HttpHeaders.createOptimized("X-Forwarded-Host");
    private static final CharSequence FORWARDED_FOR = HttpHeaders.createOptimized("X-Forwarded-For");
    private static final CharSequence FORWARDED_PREFIX = HttpHeaders.createOptimized("X-Forwarded-Prefix");

    public String url(String path) {
        return scheme + "://" + authority + path;
    }

    /** Makes a cluster write follow-up URLs that lead through the router and back to it. */
    public void tell(Backend backend, MultiMap headers) {
        headers.add(FORWARDED_HOST, authority)
                .add(FORWARDED_PROTO, scheme)
                .add(FORWARDED_FOR, address)
                .add(FORWARDED_PREFIX, backend.prefix());
    }
}
