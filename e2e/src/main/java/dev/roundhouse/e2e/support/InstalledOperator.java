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

    public List<Pod> pods() {
        return client
                .pods()
                .inNamespace(NAMESPACE)
                .withLabel("app.kubernetes.io/name", "roundhouse-operator")
                .list()
                .getItems()
                .stream()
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

    public String log() {
        return pods().stream().map(pod -> client.pods().resource(pod).getLog()).collect(joining());
    }
}
