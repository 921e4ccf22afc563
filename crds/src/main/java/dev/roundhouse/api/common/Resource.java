package dev.roundhouse.api.common;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import java.util.Optional;

/** A Roundhouse resource. */
public abstract class Resource<S, T extends ResourceStatus> extends CustomResource<S, T> implements Namespaced {
    /** A resource has no status until the operator has seen it. */
    public Optional<T> status() {
        return Optional.ofNullable(getStatus());
    }
}
