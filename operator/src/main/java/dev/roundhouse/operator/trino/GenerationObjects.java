package dev.roundhouse.operator.trino;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.operator.kube.Labels;
import dev.roundhouse.operator.rollout.WorkerGoal;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeerBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPortBuilder;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetBuilder;
import java.util.List;
import java.util.Map;

/** The objects of a generation other than its pods and Secrets. */
final class GenerationObjects {
    private GenerationObjects() {}

    static List<HasMetadata> of(Blueprint blueprint, int workers, String operatorNamespace) {
        return List.of(
                networkPolicy(blueprint, operatorNamespace),
                configMap(blueprint, Role.COORDINATOR),
                configMap(blueprint, Role.WORKER),
                service(blueprint),
                disruptionBudget(blueprint, Role.COORDINATOR, 1),
                disruptionBudget(blueprint, Role.WORKER, workers - evictableWorkers(blueprint, workers)));
    }

    static ConfigMap configMap(Blueprint blueprint, Role role) {
        return new ConfigMapBuilder()
                .withMetadata(blueprint.metadata(blueprint.configName(role)))
                .withData(TrinoFiles.of(blueprint, role))
                .build();
    }

    /** The coordinator gets ready by loading its catalogs, for which a worker must have found it through here. */
    private static Service service(Blueprint blueprint) {
        return new ServiceBuilder()
                .withMetadata(blueprint.metadata(blueprint.name()))
                .withNewSpec()
                .withType("ClusterIP")
                // A worker checks the coordinator's certificate against the address that this name resolves to.
                .withClusterIP(blueprint.isEncrypted() ? "None" : null)
                .withSelector(blueprint.labels(Role.COORDINATOR))
                .withPublishNotReadyAddresses(true)
                .withPorts(
                        servicePort(blueprint.isEncrypted() ? "https" : "http", blueprint.port()),
                        servicePort("live", LiveChannel.PORT))
                .endSpec()
                .build();
    }

    private static ServicePort servicePort(String name, int port) {
        return new ServicePortBuilder()
                .withName(name)
                .withProtocol("TCP")
                .withPort(port)
                .withTargetPort(new IntOrString(port))
                .build();
    }

    private static NetworkPolicy networkPolicy(Blueprint blueprint, String operatorNamespace) {
        NetworkPolicyPeer operator = new NetworkPolicyPeerBuilder(pods(Map.of(Labels.NAME, Labels.OPERATOR)))
                .withNewNamespaceSelector()
                .addToMatchLabels("kubernetes.io/metadata.name", operatorNamespace)
                .endNamespaceSelector()
                .build();
        return new NetworkPolicyBuilder()
                .withMetadata(blueprint.metadata(blueprint.name()))
                .withNewSpec()
                .withNewPodSelector()
                .withMatchLabels(blueprint.labels())
                .endPodSelector()
                .withPolicyTypes("Ingress")
                .addNewIngress()
                .withFrom(pods(blueprint.labels()), operator)
                .withPorts(policyPort(blueprint.port()), policyPort(LiveChannel.PORT))
                .endIngress()
                .addNewIngress()
                .withFrom(pods(Labels.of(Labels.ROUTER)))
                .addAllToFrom(blueprint.cluster().getSpec().allowFrom())
                .withPorts(policyPort(blueprint.port()))
                .endIngress()
                .endSpec()
                .build();
    }

    private static NetworkPolicyPeer pods(Map<String, String> labels) {
        return new NetworkPolicyPeerBuilder()
                .withNewPodSelector()
                .withMatchLabels(labels)
                .endPodSelector()
                .build();
    }

    private static NetworkPolicyPort policyPort(int port) {
        return new NetworkPolicyPortBuilder()
                .withProtocol("TCP")
                .withPort(new IntOrString(port))
                .build();
    }

    /** An evicted worker drains in its preStop hook. A coordinator can't, so it is never evicted, and is replaced when its node is cordoned. */
    private static int evictableWorkers(Blueprint blueprint, int workers) {
        return Math.max(
                1,
                WorkerGoal.Budget.of(blueprint.cluster().getSpec().rollout(), workers)
                        .maxUnavailable());
    }

    /** Pods that no built-in controller owns need a whole number here. */
    private static PodDisruptionBudget disruptionBudget(Blueprint blueprint, Role role, int available) {
        return new PodDisruptionBudgetBuilder()
                .withMetadata(blueprint.metadata(blueprint.name(role)))
                .withNewSpec()
                .withNewSelector()
                .withMatchLabels(blueprint.labels(role))
                .endSelector()
                .withMinAvailable(new IntOrString(Math.max(0, available)))
                .withUnhealthyPodEvictionPolicy("AlwaysAllow")
                .endSpec()
                .build();
    }
}
