package dev.roundhouse.trino.plugin.activity;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.TrinoActivity;
import dev.roundhouse.api.live.TrinoActivity.Drain;
import dev.roundhouse.api.live.TrinoOrders;
import dev.roundhouse.trino.plugin.activity.WorkerCall.WorkerOrder;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.resourcegroups.Admission;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the operator's {@link TrinoOrders}. Each method that returns a pause is a step for a thread of its own. */
public final class Activity {
    static final List<String> LIVE_STATES =
            List.of("QUEUED", "WAITING_FOR_RESOURCES", "DISPATCHING", "PLANNING", "STARTING", "RUNNING", "FINISHING");
    private static final List<String> STARTED_STATES = List.of("PLANNING", "STARTING", "RUNNING", "FINISHING");
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    /** Longer than a worker pauses between two calls. */
    private static final Duration FAREWELL = Duration.ofMillis(2500);

    private final TrinoClient trino;
    private final Admission admission;
    private final InstantSource clock;
    private final Roster roster;
    private final Departures departures;
    private volatile TrinoOrders orders = TrinoOrders.NONE;
    private volatile @Nullable Closure closure;
    private volatile TrinoActivity.@Nullable Load load;
    private volatile boolean shuttingDown;
    private @Nullable LoadHistory history;

    public Activity(TrinoClient trino, Admission admission, InstantSource clock) {
        this.trino = trino;
        this.admission = admission;
        this.clock = clock;
        roster = new Roster(trino, clock);
        departures = new Departures(roster);
    }

    public Roster roster() {
        return roster;
    }

    public synchronized TrinoActivity follow(TrinoOrders latest) {
        TrinoOrders.Closing closing = latest.closing();
        Closure open = closure;
        if (closing == null) {
            closure = null;
        } else if (open == null || !open.id().equals(closing.id())) {
            closure = new Closure(closing.id(), trino, admission, clock);
        }
        orders = latest;
        departures.setLeaving(latest.leaving());

        Map<String, Drain> drains = new HashMap<>(departures.report());
        Optional.ofNullable(closure)
                .ifPresent(found -> found.drain().ifPresent(drain -> drains.put(found.id(), drain)));
        return new TrinoActivity(roster.listing().active(), roster.provenWorkers(), roster.proofError(), drains, load);
    }

    public WorkerOrder answer(WorkerCall call) {
        return shuttingDown ? new WorkerOrder(false, true) : departures.answer(call);
    }

    public Duration drainWorkers() throws IOException, InterruptedException {
        if (!departures.isEmpty()) {
            Roster.Listing listing = roster.listing();
            Set<String> started = trino.usersQueries(STARTED_STATES).stream()
                    .map(TrinoClient.QueryInfo::queryId)
                    .collect(toSet());
            departures.advance(
                    listing,
                    started,
                    Optional.ofNullable(closure)
                            .flatMap(Closure::drain)
                            .filter(Drain::finished)
                            .isPresent());
        }
        return INTERVAL;
    }

    public Duration drainGeneration() throws IOException, InterruptedException {
        TrinoOrders.Closing closing = orders.closing();
        Closure open = closure;
        if (closing != null && open != null && open.id().equals(closing.id())) {
            open.look(closing);
        }
        return INTERVAL;
    }

    public Duration sampleLoad() throws IOException, InterruptedException {
        TrinoOrders.LoadQuestion question = orders.load();
        if (question == null || !admission.isOpen()) {
            history = null;
            load = null;
        } else {
            LoadHistory kept = history == null ? new LoadHistory(clock.instant()) : history;
            history = kept;
            load = kept.record(question, trino.usersQueries(LIVE_STATES).size(), admission.admitted(), clock.instant());
        }
        return INTERVAL;
    }

    /** Tells the workers that no query is left, or each would wait a minute for a coordinator that might be back. */
    public void dismissWorkers() throws InterruptedException {
        shuttingDown = true;
        if (!roster.listing().active().isEmpty() || !departures.isEmpty()) {
            Thread.sleep(FAREWELL);
        }
    }
}
