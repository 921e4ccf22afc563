package dev.roundhouse.e2e.support;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The operator that {@code e2e/install} put on the local cluster. */
public record InstalledOperator(KubernetesClient client) {
    public static final String NAMESPACE = "roundhouse-system";

    private static final String NAME_LABEL = "app.kubernetes.io/name";
    private static final String NAME = "roundhouse-operator";

    public List<Pod> pods() {
        return client.pods().inNamespace(NAMESPACE).withLabel(NAME_LABEL, NAME).list().getItems().stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .toList();
    }

    public Optional<Pod> leader() {
        Set<String> holders = client.leases().inNamespace(NAMESPACE).list().getItems().stream()
                .map(lease -> lease.getSpec().getHolderIdentity())
                .collect(toSet());
        return pods().stream()
                .filter(pod -> holders.contains(pod.getMetadata().getName()))
                .findFirst();
    }

    public Pod awaitLeader() {
        return await("a leading operator")
                .atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(1))
                .until(this::leader, Optional::isPresent)
                .orElseThrow();
    }

    /** Replaces its pods, and waits for a new one to lead. */
    public Pod restart() {
        List<Pod> old = pods();
        old.forEach(pod -> client.resource(pod).delete());
        return awaitLeader();
    }

    /** As {@link #restart}, with no time to finish anything. */
    public Pod kill() {
        pods().forEach(pod -> client.resource(pod).withGracePeriod(0).delete());
        return awaitLeader();
    }

    public void stop() {
        scale(0);
        await("the operator to stop")
                .atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> client.pods()
                        .inNamespace(NAMESPACE)
                        .withLabel(NAME_LABEL, NAME)
                        .list()
                        .getItems()
                        .isEmpty());
    }

    /** Does nothing to one that runs. */
    public void start() {
        if (pods().isEmpty()) {
            scale(1);
        }
        awaitLeader();
    }

    private void scale(int replicas) {
        client.apps()
                .deployments()
                .inNamespace(NAMESPACE)
                .withLabel(NAME_LABEL, NAME)
                .resources()
                .forEach(deployment -> deployment.scale(replicas));
    }

    public String log() {
        return pods().stream().map(pod -> client.pods().resource(pod).getLog()).collect(joining());
    }
}
