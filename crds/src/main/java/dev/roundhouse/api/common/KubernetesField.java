package dev.roundhouse.api.common;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a field whose type is Kubernetes' own, so that the fields inside it point to Kubernetes' manual. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface KubernetesField {
    /** What to give {@code kubectl explain}. */
    String value();
}
