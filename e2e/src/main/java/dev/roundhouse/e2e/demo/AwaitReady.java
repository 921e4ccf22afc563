package dev.roundhouse.e2e.demo;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.common.Resource;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.trino.TrinoCluster;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Waits until every resource in a manifest is Ready, and prints what each is waiting for. */
public final class AwaitReady {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    /** A status may be left over from an operator or a pod that has just been replaced. */
    private static final Duration DEGRADED_TOLERANCE = Duration.ofSeconds(20);

    private static final Map<String, Class<? extends Resource<?, ?>>> KINDS =
            Map.of("TrinoCluster", TrinoCluster.class, "Catalog", Catalog.class, "QueryRouter", QueryRouter.class);

    private enum Phase {
        READY,
        WAITING,
        DEGRADED
    }

    private record State(String resource, Phase phase, String message) {
        String describe() {
            return resource + ": " + message;
        }
    }

    private final KubernetesClient client;
    private final Instant start = Instant.now();
    private final Map<String, State> printed = new HashMap<>();

    private AwaitReady(KubernetesClient client) {
        this.client = client;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<State> unready;
        try (KubernetesClient client = new KubernetesClientBuilder().build();
                InputStream manifest = Files.newInputStream(Path.of(arguments[0]))) {
            unready = new AwaitReady(client).await(client.load(manifest).items());
        }
        unready.forEach(state -> System.err.println("error: " + state.describe()));
        System.exit(unready.isEmpty() ? 0 : 1);
    }

    /** Returns the resources that it gave up on. */
    private List<State> await(List<HasMetadata> resources) throws InterruptedException {
        Duration lastHealthy = Duration.ZERO;
        while (true) {
            List<State> states = resources.stream().map(this::observe).toList();
            Duration elapsed = Duration.between(start, Instant.now());
            states.forEach(state -> printIfChanged(state, elapsed));

            List<State> unready = states.stream()
                    .filter(state -> state.phase() != Phase.READY)
                    .toList();
            List<State> degraded = states.stream()
                    .filter(state -> state.phase() == Phase.DEGRADED)
                    .toList();
            if (unready.isEmpty()) {
                return unready;
            }
            if (elapsed.compareTo(TIMEOUT) > 0) {
                System.err.println("error: not ready after " + TIMEOUT.toMinutes() + " minutes");
                return unready;
            }
            if (degraded.isEmpty()) {
                lastHealthy = elapsed;
            } else if (elapsed.minus(lastHealthy).compareTo(DEGRADED_TOLERANCE) > 0) {
                return degraded;
            }
            Thread.sleep(Duration.ofSeconds(1));
        }
    }

    private State observe(HasMetadata wanted) {
        String name = wanted.getKind() + " " + wanted.getMetadata().getName();
        Resource<?, ?> resource = client.resources(KINDS.get(wanted.getKind()))
                .withName(wanted.getMetadata().getName())
                .require();
        return holding(resource, Condition.READY)
                .map(message -> new State(name, Phase.READY, "Ready. " + message))
                .or(() -> holding(resource, Condition.DEGRADED)
                        .map(message -> new State(name, Phase.DEGRADED, "Degraded. " + message)))
                .orElseGet(() -> new State(
                        name,
                        Phase.WAITING,
                        current(resource, Condition.READY)
                                .map(Condition::message)
                                .orElse("Waiting for the operator")));
    }

    private static Optional<String> holding(Resource<?, ?> resource, String type) {
        return current(resource, type).filter(Condition::holds).map(Condition::message);
    }

    private static Optional<Condition> current(Resource<?, ?> resource, String type) {
        return resource.status()
                .filter(status ->
                        status.observedGeneration() == resource.getMetadata().getGeneration())
                .flatMap(status -> status.condition(type));
    }

    private void printIfChanged(State state, Duration elapsed) {
        if (!state.equals(printed.put(state.resource(), state))) {
            System.out.printf("%4d s  %s%n", elapsed.toSeconds(), state.describe());
        }
    }
}
