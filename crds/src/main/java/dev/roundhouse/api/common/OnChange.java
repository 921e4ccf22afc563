package dev.roundhouse.api.common;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What an edit of a field does to a running cluster. It holds for the fields inside it that don't say otherwise. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface OnChange {
    Effect value();

    enum Effect {
        /** No pod restarts. */
        LIVE,
        /** The workers are replaced a few at a time, each after its queries have ended. */
        ROLL,
        /** A new generation starts, and takes over once it is ready. */
        REPLACE
    }
}
