package dev.roundhouse.operator.trino;

import dev.roundhouse.api.trino.RoleSpec;
import dev.roundhouse.api.trino.TrinoClusterSpec;
import dev.roundhouse.operator.kube.Labels;
import io.fabric8.kubernetes.api.model.Pod;

enum Role {
    COORDINATOR("coordinator", "spec.coordinator"),
    WORKER("worker", "spec.workers");

    private final String label;
    private final String field;

    Role(String label, String field) {
        this.label = label;
        this.field = field;
    }

    String label() {
        return label;
    }

    /** Where the role is in the resource, for errors. */
    String field() {
        return field;
    }

    RoleSpec of(TrinoClusterSpec spec) {
        return this == COORDINATOR ? spec.coordinator() : spec.workers();
    }

    boolean has(Pod pod) {
        return Labels.valueOf(pod, Labels.COMPONENT).equals(label);
    }
}
