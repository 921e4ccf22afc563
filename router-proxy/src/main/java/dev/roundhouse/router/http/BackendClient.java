package dev.roundhouse.router.http;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.cache.RemovalNotification;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.Origin;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.SocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Pooled connections to coordinators. It is given IP addresses as text, since Vert.x would resolve any name again, on
 * the request's time, and keep the answer in a cache of its own.
 */
public final class BackendClient {
    /** As much as a coordinator allows, each way. */
    public static final int MAX_HEADER_BYTES = 2 << 20;

    private static final int CONNECT_TIMEOUT_MILLIS = 3_000;
    private static final int MAX_CONNECTIONS = 1024;
    private static final int MAX_CHUNK_BYTES = 64 << 10;

    /** Well under a coordinator's own limit, so that a request doesn't meet a connection that is being closed. */
    private static final int KEEP_ALIVE_SECONDS = 30;

    private static final Duration STALL = Duration.ofMinutes(6);

    private final HttpClient ordinary;
    private final LoadingCache<String, HttpClient> byAuthority;

    public BackendClient(Vertx vertx) {
        ordinary = build(vertx, new HttpClientOptions());
        byAuthority = CacheBuilder.newBuilder()
                .expireAfterAccess(Duration.ofHours(1))
                .removalListener((RemovalNotification<String, HttpClient> unused) ->
                        requireNonNull(unused.getValue()).shutdown(STALL))
                .build(CacheLoader.from(authority -> build(
                        vertx,
                        new HttpClientOptions()
                                .setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(authority))))));
    }

    private static HttpClient build(Vertx vertx, HttpClientOptions options) {
        return vertx.httpClientBuilder()
                .with(options.setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                        .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                        .setIdleTimeout((int) STALL.toSeconds())
                        .setMaxHeaderSize(MAX_HEADER_BYTES)
                        .setMaxChunkSize(MAX_CHUNK_BYTES))
                .with(new PoolOptions().setHttp1MaxSize(MAX_CONNECTIONS).setMaxWaitQueueSize(MAX_CONNECTIONS))
                // A broken connection fails its request, which is where that is dealt with.
                .withConnectHandler(connection -> connection.exceptionHandler(_ -> {}))
                .build();
    }

    /** The message of a failure can quote the path. */
    public Future<HttpClientRequest> request(Backend backend, HttpMethod method, String path, Duration timeout) {
        return request(backend, backend.coordinator().address(), method, path, timeout);
    }

    public Future<HttpClientRequest> request(
            Backend backend, @Nullable String address, HttpMethod method, String path, Duration timeout) {
        Origin origin = backend.coordinator().origin();
        if (address == null) {
            return Future.failedFuture(origin.host() + " has not resolved");
        }
        String authority = backend.authority();
        return (authority == null ? ordinary : byAuthority.getUnchecked(authority))
                .request(new RequestOptions()
                        .setServer(SocketAddress.inetSocketAddress(origin.port(), address))
                        .setSsl(origin.secure())
                        .setHost(origin.host())
                        .setPort(origin.port())
                        .setMethod(method)
                        .setURI(path)
                        .setIdleTimeout(timeout.toMillis()));
    }
}
