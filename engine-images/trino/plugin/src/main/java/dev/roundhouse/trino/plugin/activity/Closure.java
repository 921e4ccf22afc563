package dev.roundhouse.trino.plugin.activity;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.TrinoActivity.Drain;
import dev.roundhouse.api.live.TrinoActivity.Wait;
import dev.roundhouse.api.live.TrinoOrders.Closing;
import dev.roundhouse.trino.plugin.client.NoWorkerException;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.resourcegroups.Admission;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One drain of the whole generation: finds out when the coordinator could go without a user noticing. A query with unread
 * rows is still FINISHING. The quiet period covers what Trino doesn't show, a submission that its client has yet to poll.
 */
final class Closure {
    private static final String OPEN_TRANSACTIONS =
            "SELECT transaction_id FROM system.runtime.transactions WHERE NOT auto_commit_context";
    private static final Duration QUIET_PERIOD = Duration.ofSeconds(10);
    /** Trino's default transaction.idle-timeout. */
    private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(5);
    /** A later sign of life may be the heartbeat that the Java client sends every 30 s while it works through a page. */
    private static final Duration LAST_POLL_WINDOW = Duration.ofSeconds(25);

    private record Finding(Drain drain, long admitted) {}

    private final String id;
    private final TrinoClient trino;
    private final Admission admission;
    private final InstantSource clock;
    private final Set<String> told = new HashSet<>();
    private volatile @Nullable Finding finding;
    private Instant quietSince;

    Closure(String id, TrinoClient trino, Admission admission, InstantSource clock) {
        this.id = id;
        this.trino = trino;
        this.admission = admission;
        this.clock = clock;
        quietSince = clock.instant();
    }

    String id() {
        return id;
    }

    /** One more query ends what had finished, at once. */
    Optional<Drain> drain() {
        return Optional.ofNullable(finding)
                .map(found -> found.drain().finished() && found.admitted() != admission.admitted()
                        ? Drain.of(Wait.NOTICE, Set.of())
                        : found.drain());
    }

    void look(Closing closing) throws IOException, InterruptedException {
        Finding last = finding;
        long admitted = admission.admitted();
        boolean calm = closing.unrouted() && last != null && last.admitted() == admitted;
        if (calm && requireNonNull(last).drain().finished()) {
            return;
        }
        Set<String> live = trino.usersQueries(Activity.LIVE_STATES).stream()
                .map(TrinoClient.QueryInfo::queryId)
                .collect(toSet());
        if (!calm || !live.isEmpty()) {
            quietSince = clock.instant();
        }
        Wait wait = live.isEmpty() ? afterTheQueries(Duration.ofSeconds(closing.clientTimeoutSeconds())) : Wait.QUERIES;
        finding = new Finding(Drain.of(wait, live), admitted);
    }

    private Wait afterTheQueries(Duration clientTimeout) throws IOException, InterruptedException {
        if (!hasBeenQuietFor(QUIET_PERIOD)) {
            return Wait.NOTICE;
        }
        List<TrinoClient.QueryInfo> finished = trino.usersQueries(List.of("FINISHED"));
        if (mayAClientComeBack(finished, clientTimeout)) {
            return Wait.CLIENTS;
        }
        return hasOpenTransaction(finished) ? Wait.TRANSACTIONS : Wait.NOTHING;
    }

    /**
     * The last page of rows still names a next URL, and a client that can't fetch it fails the query. Trino records a
     * poll before it ends the query, so only a later poll shows that the client has been told of the end.
     */
    private boolean mayAClientComeBack(List<TrinoClient.QueryInfo> finished, Duration timeout)
            throws IOException, InterruptedException {
        for (TrinoClient.QueryInfo query : finished) {
            if (!told.contains(query.queryId())) {
                Optional<TrinoClient.Ending> ending = trino.ending(query.queryId());
                if (ending.filter(found -> !wasTold(found)
                                && found.lastHeard().plus(timeout).isAfter(clock.instant()))
                        .isPresent()) {
                    return true;
                }
                told.add(query.queryId());
            }
        }
        return false;
    }

    private static boolean wasTold(TrinoClient.Ending ending) {
        return ending.lastHeard().isAfter(ending.ended())
                && ending.lastHeard().isBefore(ending.ended().plus(LAST_POLL_WINDOW));
    }

    private boolean hasBeenQuietFor(Duration period) {
        return clock.instant().isAfter(quietSince.plus(period));
    }

    private boolean hasOpenTransaction(List<TrinoClient.QueryInfo> finished) throws IOException, InterruptedException {
        try {
            return !trino.execute(OPEN_TRANSACTIONS).isEmpty();
        } catch (NoWorkerException e) {
            int open = finished.stream()
                    .mapToInt(query -> switch (requireNonNullElse(query.updateType(), "")) {
                        case "START TRANSACTION" -> 1;
                        case "COMMIT", "ROLLBACK" -> -1;
                        default -> 0;
                    })
                    .sum();
            return open > 0 && !hasBeenQuietFor(TRANSACTION_TIMEOUT);
        }
    }
}
