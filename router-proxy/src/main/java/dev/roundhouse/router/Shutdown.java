package dev.roundhouse.router;

import dev.roundhouse.router.proxy.ProxyServer;
import dev.roundhouse.router.queue.HandOver;
import dev.roundhouse.router.queue.QueryQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How a replica stops without losing a query. It goes on serving while clients are told to leave their connections
 * and its queue moves to a peer. Only then does it close its ports and finish what it is streaming.
 */
final class Shutdown implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Shutdown.class);

    /** A client that is between two requests gets an answer that says to reconnect, not a closed connection. */
    private static final Duration LINGER = Duration.ofSeconds(3);

    private static final Duration MAX_SERVING = Duration.ofSeconds(44);

    /** Fits in what a pod's grace period leaves after its preStop sleep. */
    private static final Duration MAX_TOTAL = Duration.ofSeconds(47);

    private static final Duration RETRY_INTERVAL = Duration.ofMillis(100);

    private final ProxyServer server;
    private final QueryQueue queue;

    Shutdown(ProxyServer server, QueryQueue queue) {
        this.server = server;
        this.queue = queue;
    }

    @Override
    public void run() {
        Instant start = Instant.now();
        HandOver handOver = queue.stop();
        server.dismissClients();
        LOG.info("Stopping, once the requests in progress are answered");
        try {
            Instant lingered = start.plus(LINGER);
            handOverWhile(
                    handOver, () -> handOver.unfinished() || Instant.now().isBefore(lingered), start.plus(MAX_SERVING));
            var closed = server.close(MAX_TOTAL);
            // A statement that was still arriving may yet join the queue.
            handOverWhile(
                    handOver,
                    () -> !closed.isComplete() || (handOver.unfinished() && queue.hasPeers()),
                    start.plus(MAX_TOTAL));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (handOver.unfinished()) {
            LOG.warn("No peer took the queries that were waiting here, so they are lost");
        }
    }

    private static void handOverWhile(HandOver handOver, BooleanSupplier needed, Instant deadline)
            throws InterruptedException {
        do {
            handOver.attempt();
            Thread.sleep(RETRY_INTERVAL);
        } while (needed.getAsBoolean() && Instant.now().isBefore(deadline));
    }
}
