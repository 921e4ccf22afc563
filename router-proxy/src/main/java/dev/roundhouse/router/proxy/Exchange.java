package dev.roundhouse.router.proxy;

import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.http.PlainText;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.Coordinator;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.time.Instant;

/** One request of a client, and its passage to a backend and back. */
final class Exchange {
    private static final CharSequence FORWARDED_HOST = HttpHeaders.createOptimized("X-Forwarded-Host");
    private static final CharSequence FORWARDED_PROTO = HttpHeaders.createOptimized("X-Forwarded-Proto");
    private static final CharSequence FORWARDED_FOR = HttpHeaders.createOptimized("X-Forwarded-For");
    private static final CharSequence FORWARDED_PREFIX = HttpHeaders.createOptimized("X-Forwarded-Prefix");

    private final HttpServerRequest request;
    private final BackendClient client;
    private final String scheme;
    private final String authority;

    Exchange(HttpServerRequest request, BackendClient client, Routes routes) {
        this.request = request;
        this.client = client;
        this.scheme = routes.isSecureHost(request.authority().host()) ? "https" : "http";
        this.authority = request.authority().toString();
    }

    HttpServerRequest request() {
        return request;
    }

    /** Passes on a request that has no body. A client retries after the 502 that it gets if this fails. */
    void forward(Backend backend, String path, Duration timeout) {
        open(backend, path, timeout)
                .compose(outgoing -> {
                    EndToEndHeaders.copy(request.headers(), outgoing.headers());
                    return addForwarding(outgoing, backend).send();
                })
                .onComplete(response -> relay(backend, response), _ -> unreachable(backend));
    }

    Future<HttpClientResponse> send(Backend backend, String path, MultiMap headers, Buffer body, Duration timeout) {
        return open(backend, path, timeout).compose(outgoing -> {
            outgoing.headers().addAll(headers);
            return addForwarding(outgoing, backend).send(body);
        });
    }

    /** Streams a response to the client untouched, and no faster than the client reads. */
    void relay(Backend backend, HttpClientResponse incoming) {
        HttpServerResponse response = request.response();
        if (response.closed()) {
            incoming.exceptionHandler(_ -> {}).request().reset();
            return;
        }
        int status = incoming.statusCode();
        response.setStatusCode(status);
        Transaction.tag(EndToEndHeaders.copy(incoming.headers(), response.headers()), backend);
        String length = incoming.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null) {
            response.putHeader(HttpHeaders.CONTENT_LENGTH, length);
        } else if (status != 204 && status != 304 && !request.method().equals(HttpMethod.HEAD)) {
            response.setChunked(true);
        }
        response.closeHandler(_ -> incoming.request().reset());
        // Ending the response after a failure would pass off a part of the body as the whole.
        incoming.pipe().endOnFailure(false).to(response).onFailure(_ -> {
            incoming.request().reset();
            response.reset();
        });
    }

    void unreachable(Backend backend) {
        PlainText.reply(request, 502, "Cluster " + backend.name() + " did not answer.");
    }

    void refuse(Refusal refusal) {
        request.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                .end(refusal.toQueryResults(scheme + "://" + authority + "/", Instant.now()));
    }

    private Future<HttpClientRequest> open(Backend backend, String path, Duration timeout) {
        Coordinator coordinator = backend.coordinator();
        return client.request(coordinator.origin(), coordinator.address(), request.method(), path, timeout);
    }

    private HttpClientRequest addForwarding(HttpClientRequest outgoing, Backend backend) {
        // A failure also fails the response, and Vert.x would log one that has no handler, perhaps with the path.
        return outgoing.exceptionHandler(_ -> {})
                .putHeader(FORWARDED_HOST, authority)
                .putHeader(FORWARDED_PROTO, scheme)
                .putHeader(FORWARDED_FOR, request.remoteAddress().hostAddress())
                .putHeader(FORWARDED_PREFIX, backend.prefix());
    }
}
