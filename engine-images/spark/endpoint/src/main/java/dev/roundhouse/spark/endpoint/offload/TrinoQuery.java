package dev.roundhouse.spark.endpoint.offload;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import dev.roundhouse.spark.endpoint.progress.Progress;
import dev.roundhouse.spark.guard.OffloadRefusedException;
import dev.roundhouse.spark.guard.TrinoRoute;
import dev.roundhouse.spark.offload.client.Translation;
import dev.roundhouse.spark.offload.client.TrinoReply;
import dev.roundhouse.spark.results.Relay;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One translation's run on Trino. Closing it before its end cancels it. */
final class TrinoQuery implements AutoCloseable {
    /** Within the shortest query.client.timeout that Trino allows. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);

    /** For the analysis, which is slow on a new coordinator, and for a worker to join. */
    private static final Duration START = Duration.ofSeconds(30);

    private static final Set<String> WAITING = Set.of("QUEUED", "WAITING_FOR_RESOURCES");

    private final Offloads.Shared shared;
    private final TrinoRoute route;
    private final String queryId;
    private final Translation translation;
    private final Progress progress;
    private @Nullable String nextUri;

    TrinoQuery(Offloads.Shared shared, TrinoRoute route, String queryId, Translation translation, Progress progress) {
        this.shared = shared;
        this.route = route;
        this.queryId = queryId;
        this.translation = translation;
        this.progress = progress;
    }

    /** Returns Trino's id. Trino starts nothing before the first poll. */
    String submit() throws Obstacle, OffloadRefusedException, IOException, InterruptedException {
        TrinoReply first = read(route.submit(queryId, translation.sql()));
        if (nextUri == null) {
            throw new IOException("Trino ended the query before it was polled");
        }
        return first.document().path("id").asText();
    }

    /** Fetches a page only when the client is about to need it, unless the rows are held back. */
    void sendTo(Relay relay) throws Obstacle, OffloadRefusedException, IOException, InterruptedException {
        if (translation.mayGiveUp()) {
            relay.holdBack();
        }
        Stopwatch sinceSubmitted = Stopwatch.createStarted();
        boolean paced = !translation.mayGiveUp();
        for (String uri = nextUri; uri != null; uri = nextUri) {
            while (paced && !relay.awaitRoom(HEARTBEAT)) {
                route.heartbeat(queryId, uri);
            }
            TrinoReply reply = read(route.poll(queryId, uri));
            relay.send(reply.rows());
            JsonNode stats = reply.document().path("stats");
            // No more rows follow, and no heartbeat keeps a finished query, or its cluster, for the last poll.
            paced &= !stats.path("state").asText().equals("FINISHED");
            checkQueue(stats, sinceSubmitted.elapsed(), shared.settings().queueTimeout());
            if (translation.mayGiveUp() && relay.exceeds(shared.settings().maxHeldBytes())) {
                throw new Obstacle(
                        Reason.HELD_TOO_MUCH,
                        "Some values would send it to Spark, so its rows must wait for Trino's end, and they take more than "
                                + OffloadSettings.MAX_HELD_SIZE + " or the driver's budget allows.");
            }
        }
    }

    /** Trino says QUEUED also while it analyses a query that has left the queue, but stops counting that time. */
    static void checkQueue(JsonNode stats, Duration waited, Duration timeout) throws Obstacle {
        if (!WAITING.contains(stats.path("state").asText())) {
            return;
        }
        if (stats.path("queuedTimeMillis").asLong() > timeout.toMillis()) {
            throw new Obstacle(
                    Reason.QUEUED, "Trino kept it queued for longer than " + OffloadSettings.QUEUE_TIMEOUT + ".");
        }
        if (waited.compareTo(timeout.plus(START)) > 0) {
            throw new Obstacle(Reason.QUEUED, "Trino had not started it after " + waited.toSeconds() + " s.");
        }
    }

    private TrinoReply read(byte[] page) throws Obstacle, IOException {
        TrinoReply reply = TrinoReply.read(page, translation.schema());
        nextUri = reply.next().map(URI::toString).orElse(null);
        JsonNode stats = reply.document().path("stats");
        progress.onTrino(new Progress.OnTrino(
                stats.path("nodes").asInt(),
                stats.path("totalSplits").asInt(),
                stats.path("runningSplits").asInt(),
                stats.path("completedSplits").asInt(),
                stats.path("cpuTimeMillis").asLong(),
                stats.path("wallTimeMillis").asLong(),
                stats.path("processedRows").asLong(),
                stats.path("processedBytes").asLong(),
                stats.path("spilledBytes").asLong(),
                stats.path("peakMemoryBytes").asLong()));
        if (reply.error().isPresent()) {
            throw Obstacle.ofTrino(reply.document().path("error"));
        }
        return reply;
    }

    @Override
    public void close() {
        String uri = nextUri;
        if (uri != null) {
            shared.cancels().execute(() -> {
                try {
                    route.cancel(queryId, uri);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
        }
    }
}
