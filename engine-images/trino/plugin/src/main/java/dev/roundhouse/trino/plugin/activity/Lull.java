package dev.roundhouse.trino.plugin.activity;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a stretch of time in which no {@link PinnedQueries pinned query} has a split to place, so that Trino can take
 * a worker off its list. It first waits for those that are there, and holds nobody. Then it holds new ones and waits for
 * the rest. If they take too long it lets everyone through and starts again with twice the patience, up to a limit.
 */
final class Lull {
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(10);
    /** Held queries take slots in their resource groups, for which those that are waited for may be queued. */
    private static final Duration MOST_PATIENCE = Duration.ofSeconds(160);
    /** A worker that Trino has not unlisted by then is stuck, which is no reason to keep queries waiting. */
    private static final Duration LONGEST = Duration.ofMinutes(1);

    private final PinnedQueries pinned;
    private final InstantSource clock;
    private Duration patience = FIRST_PATIENCE;
    private @Nullable Set<String> awaited;
    private @Nullable Instant holdingSince;
    private @Nullable Instant grantedAt;

    Lull(PinnedQueries pinned, InstantSource clock) {
        this.pinned = pinned;
        this.clock = clock;
    }

    /**
     * Returns whether workers may be told to drain now.
     *
     * @param wanted whether a worker waits for that
     * @param inUse whether Trino may yet unlist a worker that was told before
     */
    boolean advance(boolean wanted, boolean inUse) {
        Instant now = clock.instant();
        if (grantedAt != null) {
            if (inUse && now.isBefore(grantedAt.plus(LONGEST))) {
                pinned.hold();
                // One more worker would prolong the hold, so it joins only while that costs nobody.
                return wanted && !pinned.isAnyHeld() && grantIfQuiet(now);
            }
            end();
        }
        if (!wanted) {
            end();
            return false;
        }
        if (holdingSince == null) {
            awaited = awaited == null ? unplaced() : awaited;
            if (!Collections.disjoint(awaited, unplaced())) {
                return false;
            }
            holdingSince = now;
        }
        Instant deadline = holdingSince.plus(patience);
        pinned.hold();
        if (grantIfQuiet(now)) {
            return true;
        }
        if (now.isAfter(deadline)) {
            awaited = unplaced();
            holdingSince = null;
            patience = Collections.min(List.of(patience.multipliedBy(2), MOST_PATIENCE));
            pinned.release();
        }
        return false;
    }

    boolean isActive() {
        return awaited != null;
    }

    Set<String> unplaced() {
        return pinned.unplaced().keySet();
    }

    private boolean grantIfQuiet(Instant now) {
        boolean quiet = unplaced().isEmpty();
        if (quiet) {
            grantedAt = now;
        }
        return quiet;
    }

    private void end() {
        pinned.release();
        patience = FIRST_PATIENCE;
        awaited = null;
        holdingSince = null;
        grantedAt = null;
    }
}
