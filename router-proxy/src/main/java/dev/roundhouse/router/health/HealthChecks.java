package dev.roundhouse.router.health;

import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.Coordinator;
import dev.roundhouse.router.table.Routes;
import java.util.HashMap;
import java.util.Map;

/** Keeps one {@link HealthCheck} running for each backend of the table in force. */
public final class HealthChecks {
    private final BackendClient client;
    private Map<Coordinator, Running> running = Map.of();

    public HealthChecks(BackendClient client) {
        this.client = client;
    }

    public synchronized void follow(Routes routes) {
        Map<Coordinator, Running> gone = new HashMap<>(running);
        Map<Coordinator, Running> next = new HashMap<>();
        for (Backend backend : routes.backends()) {
            Running kept = gone.remove(backend.coordinator());
            if (kept != null) {
                kept.check().follow(backend);
            }
            next.put(backend.coordinator(), kept == null ? start(backend) : kept);
        }
        gone.values().forEach(stale -> stale.thread().interrupt());
        running = next;
    }

    private Running start(Backend backend) {
        HealthCheck check = new HealthCheck(client, backend);
        return new Running(
                check, Thread.ofVirtual().name("health-" + backend.name()).start(check));
    }

    private record Running(HealthCheck check, Thread thread) {}
}
