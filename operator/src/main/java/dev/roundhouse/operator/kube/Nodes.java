package dev.roundhouse.operator.kube;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Taint;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.client.informers.cache.ReducedStateItemStore;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells which pods are on a node that is about to go. The watch keeps only nodes' names and taints. */
public final class Nodes {
    private static final String SOURCE = "nodes";
    private static final Taint CORDON = new Taint("NoSchedule", "node.kubernetes.io/unschedulable", null, null);
    /** What the cluster autoscaler, Karpenter and Google Kubernetes Engine set before they take a node away. */
    private static final Set<String> LEAVING = Set.of(
            "ToBeDeletedByClusterAutoscaler",
            "karpenter.sh/disrupted",
            "karpenter.sh/disruption",
            "cloud.google.com/impending-node-termination");

    private Nodes() {}

    public static <P extends HasMetadata> InformerEventSource<Node, P> watch(
            Class<P> primaryType, EventSourceContext<P> context) {
        return new InformerEventSource<>(
                InformerEventSourceConfiguration.from(Node.class, primaryType)
                        .withName(SOURCE)
                        .withWatchAllNamespaces()
                        .withInformerListLimit(Watches.PAGE_SIZE)
                        .withItemStore(new ReducedStateItemStore<>(
                                ReducedStateItemStore.NAME_KEY_STATE,
                                Node.class,
                                context.getClient().getKubernetesSerialization(),
                                "spec.unschedulable",
                                "spec.taints"))
                        .withOnAddFilter(_ -> false)
                        .withOnDeleteFilter((_, _) -> false)
                        .withOnUpdateFilter((after, before) -> !signs(after).equals(signs(before)))
                        .<P>withPrimaryToSecondaryMapper(primary -> Set.of())
                        .withSecondaryToPrimaryMapper(
                                _ -> context.getPrimaryCache().keys().collect(toSet()))
                        .build(),
                context);
    }

    /** Why a pod has to leave its node. */
    public static Optional<String> whyLeave(Context<?> context, Pod pod) {
        return Optional.ofNullable(pod.getSpec().getNodeName())
                .flatMap(name -> Watches.source(context, Node.class, SOURCE).get(new ResourceID(name)))
                .flatMap(node -> whyLeave(node, pod.getSpec().getTolerations()));
    }

    /** A pod that tolerates the sign stays, since its successor could land on the same node. */
    static Optional<String> whyLeave(Node node, List<Toleration> tolerations) {
        return signs(node).stream()
                .filter(taint -> tolerations.stream().noneMatch(toleration -> tolerates(toleration, taint)))
                .map(taint -> "node " + node.getMetadata().getName()
                        + (taint.equals(CORDON) ? " is cordoned" : " has the taint " + taint.getKey()))
                .findFirst();
    }

    private static List<Taint> signs(Node node) {
        return Stream.ofNullable(node.getSpec())
                .flatMap(spec -> Stream.concat(
                        Boolean.TRUE.equals(spec.getUnschedulable()) ? Stream.of(CORDON) : Stream.empty(),
                        spec.getTaints().stream()
                                .filter(taint -> LEAVING.contains(taint.getKey())
                                        && !taint.getEffect().equals("PreferNoSchedule"))))
                .toList();
    }

    private static boolean tolerates(Toleration toleration, Taint taint) {
        return Set.of("", taint.getEffect()).contains(requireNonNullElse(toleration.getEffect(), ""))
                && Set.of("", taint.getKey()).contains(requireNonNullElse(toleration.getKey(), ""))
                && ("Exists".equals(toleration.getOperator())
                        || requireNonNullElse(toleration.getValue(), "")
                                .equals(requireNonNullElse(taint.getValue(), "")));
    }
}
