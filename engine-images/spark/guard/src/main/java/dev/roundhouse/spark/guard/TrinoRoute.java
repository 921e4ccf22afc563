package dev.roundhouse.spark.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.OffloadOrder;
import dev.roundhouse.api.live.OffloadRequest;
import dev.roundhouse.api.live.OffloadRequest.Action;
import dev.roundhouse.spark.guard.OffloadRefusedException.Reason;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Runs one statement's translation on the offload group, as the statement's user, through any replica of the router
 * that sent it. A page is Trino's own JSON. Every call blocks, and can be interrupted.
 */
public final class TrinoRoute {
    /** Longer than a router waits for a cluster, and short enough that Trino keeps the query for the next replica. */
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private final OffloadOrder order;
    private final LiveChannel channel;
    private final Replicas replicas;
    private final Duration patience;

    TrinoRoute(OffloadOrder order, LiveChannel channel, Replicas replicas, Duration patience) {
        this.order = order;
        this.channel = channel;
        this.replicas = replicas;
        this.patience = patience;
    }

    public String group() {
        return order.group();
    }

    /** Why the group is unfit, if that is known already. */
    public Optional<String> refusal() {
        return Optional.ofNullable(order.refusal());
    }

    /** Trino's name of each catalog that both engines read alike, by its name in Spark's plans. */
    public Map<String, String> catalogs() {
        return order.catalogs();
    }

    /** Tries each replica once, since Spark can run what none takes. The id is the driver's own. */
    public byte[] submit(String queryId, String sql) throws OffloadRefusedException, InterruptedException {
        return call(Action.SUBMIT, queryId, sql, Duration.ZERO);
    }

    /** Outlasts the replacement of a router's only replica. */
    public byte[] poll(String queryId, String nextUri) throws OffloadRefusedException, InterruptedException {
        return call(Action.POLL, queryId, URI.create(nextUri).getRawPath(), patience);
    }

    /** Keeps Trino from abandoning a query whose next page is not wanted yet. */
    public void heartbeat(String queryId, String nextUri) throws InterruptedException {
        tell(Action.HEARTBEAT, queryId, nextUri);
    }

    public void cancel(String queryId, String nextUri) throws InterruptedException {
        tell(Action.CANCEL, queryId, nextUri);
    }

    private void tell(Action action, String queryId, String nextUri) throws InterruptedException {
        try {
            call(action, queryId, URI.create(nextUri).getRawPath(), Duration.ZERO);
        } catch (OffloadRefusedException ignored) {
            // Another heartbeat follows, and Trino ends a query that nobody polls.
        }
    }

    private byte[] call(Action action, String queryId, String text, Duration retries)
            throws OffloadRefusedException, InterruptedException {
        OffloadRequest request =
                new OffloadRequest(UUID.randomUUID().toString(), action, order.ticket(), queryId, text);
        Replicas.Call call = new Replicas.Call(
                order.routers(), OffloadOrder.PATH_START + order.backend(), channel.seal(request), TIMEOUT);
        byte[] reply;
        try {
            reply = replicas.ask(call, retries, bytes -> channel.openReply(bytes, request.nonce()));
        } catch (IOException e) {
            throw new OffloadRefusedException(
                    Reason.UNAVAILABLE, "No router reached group " + group() + ". The last try: " + e.getMessage());
        }
        byte[] content = Arrays.copyOfRange(reply, 1, reply.length);
        return switch (OffloadRequest.Reply.of(reply[0])) {
            case PAGE -> content;
            case UNFIT -> throw new OffloadRefusedException(Reason.UNFIT, new String(content, UTF_8));
            case UNAVAILABLE -> throw new OffloadRefusedException(Reason.UNAVAILABLE, new String(content, UTF_8));
        };
    }
}
