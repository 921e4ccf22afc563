package dev.roundhouse.api.common;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Bounds the strings in a list, or the values of a map. The CRD generator's own annotations reach neither. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface ItemFormat {
    String pattern();

    int maxLength();
}
