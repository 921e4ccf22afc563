package dev.roundhouse.router.health;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.Coordinator;
import dev.roundhouse.router.table.Routes;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Keeps one {@link HealthCheck} running for each backend of the table in force. */
public final class HealthChecks {
    private final BackendClient client;
    private final Map<Coordinator, Thread> running = new HashMap<>();

    public HealthChecks(BackendClient client) {
        this.client = client;
    }

    public synchronized void follow(Routes routes) {
        Set<Coordinator> wanted =
                routes.backends().stream().map(Backend::coordinator).collect(toSet());
        for (Coordinator gone : Set.copyOf(running.keySet())) {
            if (!wanted.contains(gone)) {
                requireNonNull(running.remove(gone)).interrupt();
            }
        }
        for (Coordinator coordinator : wanted) {
            running.computeIfAbsent(
                    coordinator,
                    _ -> Thread.ofVirtual()
                            .name("health-" + coordinator.name())
                            .start(new HealthCheck(client, coordinator)));
        }
    }
}
