package dev.roundhouse.trino.plugin.activity;

import dev.roundhouse.trino.plugin.client.NoWorkerException;
import dev.roundhouse.trino.plugin.client.StatementFailedException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists and proves the workers. Each takes a query, so both are rare while nothing changes. */
public final class Roster {
    private static final Duration TICK = Duration.ofSeconds(1);
    /** With the tick, shorter than the 5 s for which Trino keeps a view of its nodes, so that none is missed. */
    private static final Duration WATCHFUL = Duration.ofSeconds(3);

    private static final Duration PATIENT = Duration.ofSeconds(5);
    private static final Duration SETTLED = Duration.ofMinutes(1);
    /** Trino hears of a worker's start or new state well within this time. */
    private static final Duration NEWS = Duration.ofSeconds(30);
    /** One failure is most often a worker that went away. */
    private static final int PROOF_FAILURES_TOLERATED = 2;

    private final Inspector inspector;
    private final Workers workers;
    private final Departures departures;
    private final InstantSource clock;
    private volatile @Nullable String proofError;
    private int proofFailures;

    Roster(Inspector inspector, Workers workers, Departures departures, InstantSource clock) {
        this.inspector = inspector;
        this.workers = workers;
        this.departures = departures;
        this.clock = clock;
    }

    /** Only the error's name, as its text can quote a secret. */
    @Nullable
    String proofError() {
        return proofError;
    }

    public Duration list() throws IOException, InterruptedException {
        Instant now = clock.instant();
        if (!now.isBefore(workers.listing().askedAt().plus(listingLifetime(now)))) {
            try {
                workers.setListing(inspector.listWorkers(now));
            } catch (NoWorkerException e) {
                workers.setListing(Workers.Listing.empty(now));
            }
        }
        return TICK;
    }

    private Duration listingLifetime(Instant now) {
        boolean agree = workers.agreeWithTrino();
        if (!agree && now.isBefore(workers.changedAt().plus(NEWS))) {
            return Duration.ZERO;
        }
        if (departures.areUnderWay()) {
            return WATCHFUL;
        }
        return agree ? SETTLED : PATIENT;
    }

    public Duration prove() throws IOException, InterruptedException {
        Set<WorkerCall> candidates = workers.candidates();
        if (candidates.isEmpty()) {
            proofFailures = 0;
            proofError = null;
            return Duration.ofMillis(200);
        }
        try {
            workers.recordProof(candidates, inspector.runOnEveryWorker());
            proofFailures = 0;
            proofError = null;
            return TICK;
        } catch (StatementFailedException e) {
            if (++proofFailures > PROOF_FAILURES_TOLERATED) {
                proofError = "A test query on all workers fails with " + e.errorName();
            }
            return PATIENT;
        }
    }
}
