package dev.roundhouse.router.protocol;

import dev.roundhouse.api.audit.Stamp;
import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.table.Backend;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A user's request that has passed the rules, with all that any cluster needs to be told.
 *
 * @param stamp absent unless it is a statement
 * @param spark absent unless it is a statement that was ruled on for Spark
 */
public record ClusterRequest(
        Caller caller,
        ClientOrigin origin,
        MultiMap headers,
        Buffer body,
        @Nullable Stamp stamp,
        @Nullable SparkPass spark) {
    public static final String STATEMENT_PATH = "/v1/statement";

    /** Half of what JDBC waits, which leaves time to try another cluster. */
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    public ClusterRequest(Caller caller, ClientOrigin origin, MultiMap headers, Buffer body) {
        this(caller, origin, headers, body, null, null);
    }

    public ClusterRequest asStatement(Stamp newStamp, @Nullable SparkPass pass) {
        return new ClusterRequest(caller, origin, headers, body, newStamp, pass);
    }

    public Future<HttpClientResponse> submit(BackendClient client, Backend backend) {
        if (backend.isSpark() != (spark != null)) {
            return Future.failedFuture(new Refusal(
                    Refusal.Code.QUERY_REJECTED,
                    "Group " + backend.group()
                            + " has changed its engine since the rules were applied. Send the statement again."));
        }
        return send(client, backend, HttpMethod.POST, STATEMENT_PATH);
    }

    public Future<HttpClientResponse> send(BackendClient client, Backend backend, HttpMethod method, String path) {
        return client.request(backend, method, path, TIMEOUT).compose(outgoing -> {
            // A failure also fails the response, and Vert.x would log one that has no handler, perhaps with the path.
            outgoing.exceptionHandler(_ -> {}).headers().addAll(headers);
            origin.tell(backend, outgoing.headers());
            if (stamp != null && backend.managed()) {
                ClientTags.stamp(outgoing.headers(), stamp);
            } else if (stamp != null) {
                // The router may have to read the query's id in the answer, which is short.
                outgoing.headers().remove(HttpHeaders.ACCEPT_ENCODING);
            }
            if (spark != null) {
                spark.tell(backend, this, outgoing.headers());
            }
            try {
                caller.tell(backend, outgoing.headers());
            } catch (Refusal refusal) {
                outgoing.reset();
                throw refusal;
            }
            return body.length() == 0 ? outgoing.send() : outgoing.send(body);
        });
    }

    @Override
    public String toString() {
        return "a request of " + caller.user();
    }
}
