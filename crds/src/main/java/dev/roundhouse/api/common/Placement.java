package dev.roundhouse.api.common;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public record Placement(
        @JsonPropertyDescription("Labels that a node must have.")
        Map<String, String> nodeSelector,

        @KubernetesField("pod.spec.tolerations") @JsonPropertyDescription("Taints that the pods tolerate.")
        List<Toleration> tolerations,

        @KubernetesField("pod.spec.affinity")
        @JsonPropertyDescription("Nodes and pods to be near or far from.")
        @Nullable
        Affinity affinity,

        @KubernetesField("pod.spec.topologySpreadConstraints")
        @JsonPropertyDescription("How the pods spread over nodes or zones.")
        List<TopologySpreadConstraint> topologySpreadConstraints,

        @JsonPropertyDescription("The pods' PriorityClass.") @Nullable
        String priorityClassName) {
    public static final Placement ANYWHERE = new Placement(Map.of(), List.of(), null, List.of(), null);

    public Placement {
        nodeSelector = Absent.asEmpty(nodeSelector);
        tolerations = Absent.asEmpty(tolerations);
        topologySpreadConstraints = Absent.asEmpty(topologySpreadConstraints);
    }
}
