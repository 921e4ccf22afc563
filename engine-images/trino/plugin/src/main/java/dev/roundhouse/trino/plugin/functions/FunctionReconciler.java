package dev.roundhouse.trino.plugin.functions;

import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.trino.plugin.client.Retry;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings the functions to the wanted ones. All the changes of one revision are published together, so a function and its
 * callers can be edited at once. Only {@link #outcomes} may be called from a second thread.
 */
public final class FunctionReconciler {
    private static final System.Logger LOG = System.getLogger(FunctionReconciler.class.getName());

    private final FunctionStore store;
    private final FunctionCheck check;
    private final InstantSource clock;

    private volatile Map<String, Outcome> outcomes = Map.of();
    private Map<String, StoredFunction> inForce = Map.of();
    private Set<String> broken = Set.of();
    private List<FunctionSettings> tried = List.of();
    private @Nullable Retry retry;

    public FunctionReconciler(TrinoClient trino, FunctionStore store, InstantSource clock) {
        this.store = store;
        this.clock = clock;
        check = new FunctionCheck(trino, store);
    }

    public Map<String, Outcome> outcomes() {
        return outcomes;
    }

    public void apply(List<FunctionSettings> wanted, List<FunctionSettings> lastGood)
            throws IOException, InterruptedException {
        boolean edited = !wanted.equals(tried);
        if (!edited && (retry == null || !retry.isDue(clock.instant()))) {
            return;
        }
        Draft draft = new Draft(check, wanted, inForce);
        draft.define(lastGood);
        draft.checkCallers(broken);

        inForce = draft.functions();
        broken = draft.broken();
        tried = wanted;
        store.publish(inForce.values());
        Map<String, Outcome> latest = draft.outcomes();
        latest.forEach(this::logIfNew);
        outcomes = latest;
        // A function can also fail for want of another catalog's.
        boolean failures = latest.values().stream().anyMatch(outcome -> outcome.error() != null);
        retry = failures ? Retry.after(edited ? null : retry, clock.instant()) : null;
    }

    private void logIfNew(String name, Outcome outcome) {
        if (!outcome.equals(outcomes.get(name))) {
            String error = outcome.error();
            LOG.log(
                    error == null ? Level.INFO : Level.WARNING,
                    "Function " + name + (error == null ? " is in force" : " failed: " + error));
        }
    }
}
