package dev.roundhouse.trino.plugin.agent;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.trino.plugin.client.NoWorkerException;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.resourcegroups.Admission;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/**
 * Finds out, while draining, when the coordinator could go without a user noticing. A query with unread rows is
 * still FINISHING. The quiet period covers what Trino doesn't show: a submission that the client has yet to poll,
 * and the poll that acknowledges a last page.
 */
final class IdleWatch {
    private static final List<String> LIVE_STATES =
            List.of("QUEUED", "WAITING_FOR_RESOURCES", "DISPATCHING", "PLANNING", "STARTING", "RUNNING", "FINISHING");
    private static final String OPEN_TRANSACTIONS =
            "SELECT transaction_id FROM system.runtime.transactions WHERE NOT auto_commit_context";

    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration QUIET_PERIOD = Duration.ofSeconds(10);

    /** Trino's default transaction.idle-timeout. */
    private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(5);

    private static final long NEVER = -1;

    private final TrinoClient trino;
    private final Admission admission;
    private final InstantSource clock;

    private volatile boolean draining;

    /** The count of admitted queries at which there was nothing to wait for. One more query ends the idleness. */
    private volatile long idleAt = NEVER;

    private long lastAdmitted = NEVER;
    private Instant quietSince = Instant.MIN;

    IdleWatch(TrinoClient trino, Admission admission, InstantSource clock) {
        this.trino = trino;
        this.admission = admission;
        this.clock = clock;
    }

    void setDraining(boolean draining) {
        this.draining = draining;
    }

    boolean isIdle() {
        return draining && idleAt == admission.admitted();
    }

    Duration look() throws IOException, InterruptedException {
        long admitted = admission.admitted();
        if (!draining) {
            idleAt = NEVER;
            lastAdmitted = NEVER;
        } else if (admitted != idleAt) {
            if (admitted != lastAdmitted || !trino.usersQueries(LIVE_STATES).isEmpty()) {
                lastAdmitted = admitted;
                quietSince = clock.instant();
            } else if (hasBeenQuietFor(QUIET_PERIOD) && !hasOpenTransaction()) {
                idleAt = admitted;
            }
        }
        return INTERVAL;
    }

    private boolean hasBeenQuietFor(Duration period) {
        return clock.instant().isAfter(quietSince.plus(period));
    }

    private boolean hasOpenTransaction() throws IOException, InterruptedException {
        try {
            return !trino.execute(OPEN_TRANSACTIONS).isEmpty();
        } catch (NoWorkerException e) {
            return !hasBeenQuietFor(TRANSACTION_TIMEOUT) && historyHasOpenTransaction();
        }
    }

    private boolean historyHasOpenTransaction() throws IOException, InterruptedException {
        int open = 0;
        for (TrinoClient.QueryInfo query : trino.usersQueries(List.of("FINISHED"))) {
            open += switch (requireNonNullElse(query.updateType(), "")) {
                case "START TRANSACTION" -> 1;
                case "COMMIT", "ROLLBACK" -> -1;
                default -> 0;
            };
        }
        return open > 0;
    }
}
