package dev.roundhouse.operator.rollout;

import dev.roundhouse.api.live.Drain;
import dev.roundhouse.api.live.Wait;
import dev.roundhouse.operator.kube.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Says what a drain waits for. */
public final class Drains {
    private static final Duration SLOW = Duration.ofHours(1);

    private Drains() {}

    public static String describe(String subject, Optional<Drain> drain) {
        return "Draining " + subject + ": " + drain.map(Drains::waitsFor).orElse("waiting for a report on it");
    }

    public static Optional<Problem> problem(String subject, Instant since, Optional<Drain> drain, Instant now) {
        if (since.plus(SLOW).isAfter(now)) {
            return Optional.empty();
        }
        String cause = drain.map(found -> found.queryIds().isEmpty()
                        ? waitsFor(found)
                        : "it waits for " + String.join(", ", found.queryIds()))
                .orElse("there is no report on it");
        return Optional.of(new Problem("SlowDrain", subject + " has been draining for over an hour", cause));
    }

    /** Only the coordinator is left to answer clients' last polls, and to deliver its audit records. */
    public static boolean needsNoWorkers(Drain drain) {
        return drain.waitsFor() == Wait.CLIENTS || drain.waitsFor() == Wait.AUDIT;
    }

    static String queries(int count) {
        return count + (count == 1 ? " query" : " queries");
    }

    private static String waitsFor(Drain drain) {
        return switch (drain.waitsFor()) {
            case ANOTHER_WORKER ->
                "it is the last worker, and serves until there is another or the cluster has no work";
            case NOTICE -> "waiting until it gets no more work";
            case QUERIES -> queries(drain.queries()) + " left";
            case TRANSACTIONS -> "a transaction is open";
            case REFRESHES -> "a cache is being refreshed";
            case CLIENTS -> "a client may have yet to fetch the end of its result";
            case AUDIT -> "waiting for audit records to be stored";
            case NOTHING -> "no work is left";
        };
    }
}
