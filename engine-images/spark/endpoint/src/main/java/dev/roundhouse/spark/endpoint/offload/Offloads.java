package dev.roundhouse.spark.endpoint.offload;

import dev.roundhouse.spark.endpoint.cache.CacheLocation;
import dev.roundhouse.spark.endpoint.client.Placement;
import dev.roundhouse.spark.endpoint.errors.Failures;
import dev.roundhouse.spark.endpoint.progress.Progress;
import dev.roundhouse.spark.endpoint.session.ClientSession;
import dev.roundhouse.spark.guard.Routers;
import io.prometheus.client.CollectorRegistry;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;

/** Gives each statement its {@link Dispatch}. */
public final class Offloads {
    private static final int CANCELLING_THREADS = 8;

    /**
     * What all statements share.
     *
     * @param cancels so that a router that hangs keeps no query from falling back or ending
     */
    record Shared(
            OffloadSettings settings, boolean hasCaches, Failures failures, OffloadMetrics metrics, Executor cancels) {}

    private final Routers routers;
    private final Shared shared;

    public Offloads(
            SparkConf conf, Routers routers, CacheLocation cache, Failures failures, CollectorRegistry registry) {
        this.routers = routers;
        // A query's thread starts these, and must not leave them its session.
        Executor cancels = Executors.newFixedThreadPool(
                CANCELLING_THREADS, work -> new Thread(null, work, "offload-cancel", 0, false));
        shared = new Shared(OffloadSettings.read(conf), cache.inUse(), failures, new OffloadMetrics(registry), cancels);
    }

    /** For a statement that the guard and the router have allowed. The consumer hears of each change of its engine. */
    public Dispatch dispatch(String queryId, ClientSession session, Progress progress, Consumer<Placement> onPlaced) {
        return new Dispatch(
                shared,
                queryId,
                session,
                routers.offloadFor(session.request().offloadOrder().orElse(null)),
                progress,
                onPlaced);
    }
}
