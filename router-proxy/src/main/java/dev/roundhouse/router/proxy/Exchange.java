package dev.roundhouse.router.proxy;

import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.http.PlainText;
import dev.roundhouse.router.metrics.RouterMetrics;
import dev.roundhouse.router.protocol.Caller;
import dev.roundhouse.router.protocol.ClientOrigin;
import dev.roundhouse.router.protocol.QueryResults;
import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One request of a client, under one table, and the ways to answer it. */
record Exchange(HttpServerRequest request, ClientOrigin origin, Routes routes, BackendClient client, Shared shared) {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final int BEGINNING_BYTES = 4096;

    /** The one header of ours that is meant for clients. */
    private static final String ENGINE_HEADER = "X-Roundhouse-Engine";

    /**
     * Passes on a request that has no body and needs no user. A client retries after the 502 that it gets if this
     * fails.
     */
    void forward(Backend backend, String path, boolean startsQuery) {
        client.request(backend, request.method(), path, TIMEOUT)
                .compose(outgoing -> {
                    EndToEndHeaders.copy(request.headers(), outgoing.headers());
                    if (routes.authenticator() != null) {
                        Caller.removeClaims(outgoing.headers());
                    }
                    origin.tell(backend, outgoing.headers());
                    // A failure also fails the response, and Vert.x would log one that has no handler, with the path.
                    return outgoing.exceptionHandler(_ -> {}).send();
                })
                .onComplete(
                        response -> {
                            if (startsQuery) {
                                backend.load().firstPollAnswered();
                            }
                            relay(backend, response, null);
                        },
                        _ -> unreachable(backend));
    }

    /** Hears that a cluster's answer has all been passed on. */
    interface Relayed {
        void accept(Backend backend, HttpClientResponse answer, Buffer beginning);
    }

    /** Streams a response to the client untouched, and no faster than the client reads. */
    void relay(Backend backend, HttpClientResponse incoming, @Nullable Relayed relayed) {
        HttpServerResponse response = request.response();
        if (response.closed()) {
            incoming.exceptionHandler(_ -> {}).request().reset();
            return;
        }
        int status = incoming.statusCode();
        response.setStatusCode(status);
        Transaction.tag(EndToEndHeaders.copy(incoming.headers(), response.headers()), backend);
        String engine = incoming.getHeader(ENGINE_HEADER);
        if (engine != null) {
            response.putHeader(ENGINE_HEADER, engine);
        }
        String length = incoming.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null) {
            response.putHeader(HttpHeaders.CONTENT_LENGTH, length);
        } else if (status != 204 && status != 304 && !request.method().equals(HttpMethod.HEAD)) {
            response.setChunked(true);
        }
        response.closeHandler(_ -> {
            if (!response.ended()) {
                incoming.request().reset();
            }
        });
        Buffer beginning = relayed == null ? null : Buffer.buffer();
        // Ending the response after a failure would pass off a part of the body as the whole.
        incoming.exceptionHandler(_ -> response.reset())
                .endHandler(_ -> {
                    if (relayed != null && beginning != null) {
                        relayed.accept(backend, incoming, beginning);
                    }
                    if (!response.closed()) {
                        response.end();
                    }
                })
                .handler(chunk -> {
                    if (beginning != null) {
                        beginning.appendBuffer(
                                chunk, 0, Math.min(chunk.length(), BEGINNING_BYTES - beginning.length()));
                    }
                    write(incoming, response, chunk);
                });
    }

    private static void write(HttpClientResponse incoming, HttpServerResponse response, Buffer chunk) {
        if (response.closed()) {
            return;
        }
        response.write(chunk);
        if (response.writeQueueFull()) {
            incoming.pause();
            response.drainHandler(_ -> incoming.resume());
        }
    }

    /** For a request that only this cluster can answer. */
    Future<Void> relayFrom(Backend backend, Future<HttpClientResponse> answer, @Nullable Relayed relayed) {
        return answer.transform((response, failure) -> {
            if (failure instanceof Refusal) {
                return Future.failedFuture(failure);
            }
            if (failure == null) {
                relay(backend, response, relayed);
            } else {
                unreachable(backend);
            }
            return Future.succeededFuture();
        });
    }

    private void unreachable(Backend backend) {
        shared.metrics().backendFailed(backend);
        PlainText.reply(request, 502, "Cluster " + backend.name() + " did not answer.");
    }

    void reply(JsonObject json) {
        if (request.response().closed()) {
            return;
        }
        request.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
                .end(json.toBuffer());
    }

    void reply(int status) {
        if (!request.response().closed()) {
            request.response().setStatusCode(status).end();
        }
    }

    void time(RouterMetrics.Request kind) {
        long start = System.nanoTime();
        request.response().headersEndHandler(_ -> shared.metrics().answered(kind, System.nanoTime() - start));
    }

    String newQueryId() {
        return QueryResults.newId(shared.clock().instant());
    }
}
