package dev.roundhouse.router.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roundhouse.api.audit.Stamp;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.Offload;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that any replica needs to send a statement's translation to Trino as its user. It travels to the driver and
 * back, sealed.
 *
 * @param headers the few of the client's that Trino's resource groups and records go by
 * @param terms the digest of the {@link Offload} that the driver was told, and so translated for
 */
public record OffloadTicket(Caller caller, Map<String, String> headers, Stamp stamp, String terms) {
    private static final List<String> KEPT = List.of("X-Trino-User", "X-Trino-Source", "X-Trino-Client-Tags");

    static OffloadTicket of(ClusterRequest statement, Offload offload) {
        Map<String, String> kept = new TreeMap<>();
        for (String name : KEPT) {
            String value = statement.headers().get(name);
            if (value != null) {
                kept.put(name, value);
            }
        }
        return new OffloadTicket(statement.caller(), kept, requireNonNull(statement.stamp()), Digests.of(offload));
    }

    public boolean isFor(Offload offload) {
        return terms.equals(Digests.of(offload));
    }

    /** Only the path of a follow-up URL is ever used. */
    public ClientOrigin origin() {
        return new ClientOrigin("http", "router", stamp.address());
    }

    public ClusterRequest translation(String sparkQueryId, String sql, Offload offload, Instant now) {
        MultiMap session = HttpHeaders.headers()
                .addAll(headers)
                .set(HttpHeaders.CONTENT_TYPE, "text/plain; charset=utf-8")
                .set("X-Trino-Time-Zone", "UTC")
                .set("X-Trino-Language", "en-US")
                .set("X-Trino-Client-Capabilities", "PARAMETRIC_DATETIME")
                .set(
                        "X-Trino-Extra-Credential",
                        Offload.CREDENTIAL + "=" + URLEncoder.encode(Json.write(offload.definitions()), UTF_8));
        Stamp own = new Stamp(
                stamp.router(), stamp.rule(), stamp.address(), stamp.authenticatedUser(), null, now, sparkQueryId);
        return new ClusterRequest(caller, origin(), session, Buffer.buffer(sql), own, null);
    }
}
