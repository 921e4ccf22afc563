package dev.roundhouse.trino.plugin.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.activity.WorkerCall;
import dev.roundhouse.trino.plugin.activity.WorkerCall.WorkerOrder;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Runs in each worker. It keeps the worker in the state that the coordinator's agent orders, which a restart would
 * forget, and holds the pod's preStop hook until that agent lets it go. It needs no operator.
 */
final class WorkerAgent {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration BUSY_INTERVAL = Duration.ofSeconds(1);
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    /** Trino's default query.remote-task.max-error-duration, after which a coordinator has given up on the worker's tasks. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private record Status(String nodeId) {}

    private record Info(boolean starting) {}

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(3))
            .build();
    private final String boot = UUID.randomUUID().toString();
    private final URI trino;
    private final URI coordinator;
    private final Path inUse;
    private final Path stopRequested;
    private final SharedSecret sharedSecret;
    private final InstantSource clock;
    private @Nullable String nodeId;
    private @Nullable WorkerOrder lastOrder;
    private @Nullable Instant failingSince;
    private boolean stopping;
    private boolean released;

    WorkerAgent(int httpPort, URI coordinatorAgent, Path hookFolder, SharedSecret sharedSecret, InstantSource clock)
            throws IOException {
        this.trino = URI.create("http://127.0.0.1:" + httpPort);
        this.coordinator = coordinatorAgent.resolve(WorkerCall.PATH);
        this.inUse = hookFolder.resolve(TrinoWiring.IN_USE_FILE);
        this.stopRequested = hookFolder.resolve(TrinoWiring.STOP_REQUESTED_FILE);
        this.sharedSecret = sharedSecret;
        this.clock = clock;
        // The folder outlives a container. A hook that still waits asks again.
        Files.deleteIfExists(stopRequested);
        Files.writeString(inUse, "");
    }

    Duration step() throws IOException, InterruptedException {
        // Taking the request shows the hook that this process has not frozen.
        stopping |= Files.deleteIfExists(stopRequested);
        WorkerCall call;
        WorkerOrder order;
        try {
            if (nodeId == null && ask("/v1/info", Info.class).starting()) {
                return BUSY_INTERVAL;
            }
            call = describe();
            order = call(call);
        } catch (IOException e) {
            if (isOnItsOwn(e) && stopping) {
                release();
            }
            throw e;
        }
        lastOrder = order;
        failingSince = null;
        if (stopping && order.mayStop()) {
            release();
        }
        // Once the hook has returned, the worker is about to be stopped, whatever the coordinator now thinks.
        boolean drain = order.drain() || released;
        if (drain != call.draining()) {
            send(HttpRequest.newBuilder(trino.resolve("/v1/info/state"))
                    .header("Content-Type", "application/json")
                    .header("X-Trino-User", sharedSecret.workerToken())
                    .PUT(BodyPublishers.ofString(Json.write(drain ? "DRAINING" : "ACTIVE"))));
        }
        return stopping || drain ? BUSY_INTERVAL : INTERVAL;
    }

    private WorkerCall describe() throws IOException, InterruptedException {
        if (nodeId == null) {
            nodeId = ask("/v1/status", Status.class).nodeId();
        }
        return new WorkerCall(nodeId, boot, !ask("/v1/info/state", String.class).equals("ACTIVE"), stopping);
    }

    /** Whether no query can need a worker that has no answer from its coordinator, or from its own Trino. */
    private boolean isOnItsOwn(IOException failure) {
        Instant now = clock.instant();
        failingSince = requireNonNullElse(failingSince, now);
        // A coordinator that is merely slow to answer may have given out work already. One that is not there has not.
        boolean unused = lastOrder == null ? failure instanceof ConnectException : lastOrder.mayStop();
        return unused || now.isAfter(failingSince.plus(PATIENCE));
    }

    private void release() throws IOException {
        released = true;
        Files.deleteIfExists(inUse);
    }

    private WorkerOrder call(WorkerCall call) throws IOException, InterruptedException {
        LiveChannel channel = sharedSecret.channel();
        try {
            return channel.open(
                    send(HttpRequest.newBuilder(coordinator).POST(BodyPublishers.ofByteArray(channel.seal(call)))),
                    WorkerOrder.class);
        } catch (GeneralSecurityException e) {
            throw new IOException("The coordinator's answer can't be read", e);
        }
    }

    private <T> T ask(String path, Class<T> type) throws IOException, InterruptedException {
        return Json.read(new String(send(HttpRequest.newBuilder(trino.resolve(path))), UTF_8), type);
    }

    private byte[] send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = http.send(request.timeout(TIMEOUT).build(), BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException(response.uri() + " answered with HTTP status " + response.statusCode());
        }
        return response.body();
    }
}
