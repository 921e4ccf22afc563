package dev.roundhouse.trino.plugin.resourcegroups;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the wanted resource groups in force. Only {@link #state} may be called from a second thread. */
public final class GroupsReconciler {
    private final TrinoClient trino;
    private final LiveGroups groups;
    private final InstantSource clock;
    private volatile State state = new State(null, null, null);

    public GroupsReconciler(TrinoClient trino, LiveGroups groups, InstantSource clock) {
        this.trino = trino;
        this.groups = groups;
        this.clock = clock;
    }

    public record State(
            @Nullable ResourceGroups tried,
            @Nullable String error,
            @Nullable String digestInForce) {}

    public State state() {
        return state;
    }

    public void apply(ResourceGroups wanted) throws IOException, InterruptedException {
        State last = state;
        boolean edited = !wanted.equals(last.tried());
        groups.refresh();
        Shapes shapes = groups.shapes();
        if (edited ? shapes.hasUses() : shapes.wasStandInUsed()) {
            Instant asked = clock.instant();
            shapes.release(
                    trino.liveQueries(List.of("QUEUED")).stream()
                            .map(query -> requireNonNullElse(query.resourceGroupId(), List.<String>of()))
                            .toList(),
                    asked);
        }
        if (edited) {
            state = groups.update(wanted)
                    .map(problem -> new State(wanted, problem, last.digestInForce()))
                    .orElseGet(() -> new State(wanted, null, Digests.of(wanted)));
        }
    }
}
