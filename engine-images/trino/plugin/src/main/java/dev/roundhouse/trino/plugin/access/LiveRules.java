package dev.roundhouse.trino.plugin.access;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.api.live.AccessSettings;
import dev.roundhouse.api.live.Outcome;
import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import io.trino.spi.security.SystemAccessControl;
import io.trino.spi.security.SystemAccessControlFactory.SystemAccessControlContext;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The user's access rules. A query keeps the edition under which it arrived: Trino asks for row filters and for
 * permission at different times, and the answers of two editions together could show what neither allows.
 */
public final class LiveRules {
    private static final System.Logger LOG = System.getLogger(LiveRules.class.getName());
    private static final int EDITIONS_KEPT = 16;

    private final InstantSource clock;

    /** Oldest first. Guarded by this. */
    private final List<Edition> editions = new ArrayList<>();

    private volatile @Nullable SystemAccessControlContext context;
    private volatile @Nullable Outcome outcome;

    public LiveRules(InstantSource clock) {
        this.clock = clock;
    }

    public @Nullable Outcome outcome() {
        return outcome;
    }

    /** For one thread, once Trino has started. */
    public void apply(AccessSettings wanted, @Nullable AccessSettings lastGood) throws IOException {
        Outcome last = outcome;
        if (last != null && last.version().equals(wanted.version()) && (last.usable() || lastGood == null)) {
            return;
        }
        String error = tryOut(wanted);
        if (isEmpty() && lastGood != null) {
            var _ = tryOut(lastGood);
        }
        outcome = new Outcome(wanted.version(), error, !isEmpty());
        if (!Objects.equals(outcome, last)) {
            LOG.log(
                    error == null ? Level.INFO : Level.WARNING,
                    error == null ? "The access rules are in force" : "The access rules were refused: " + error);
        }
    }

    private @Nullable String tryOut(AccessSettings settings) throws IOException {
        try {
            add(
                    settings.rules() == null
                            ? Optional.empty()
                            : Optional.of(FileRules.of(settings.rules(), requireNonNull(context))));
            return null;
        } catch (FileRules.RejectedException e) {
            return e.getMessage();
        }
    }

    private synchronized void add(Optional<SystemAccessControl> rules) {
        editions.add(new Edition(clock.instant(), rules));
        if (editions.size() > EDITIONS_KEPT) {
            editions.removeFirst().rules().ifPresent(SystemAccessControl::shutdown);
        }
    }

    private synchronized boolean isEmpty() {
        return editions.isEmpty();
    }

    void setContext(SystemAccessControlContext context) {
        this.context = context;
    }

    /** Nothing, if everyone may use everything. */
    synchronized Optional<SystemAccessControl> at(Instant arrival) {
        if (editions.isEmpty()) {
            throw new TrinoException(
                    StandardErrorCode.SERVER_STARTING_UP, "Trino is starting: its access rules are not yet in force");
        }
        for (Edition edition : editions.reversed()) {
            if (!edition.since().isAfter(arrival)) {
                return edition.rules();
            }
        }
        return editions.getFirst().rules();
    }

    private record Edition(Instant since, Optional<SystemAccessControl> rules) {}
}
