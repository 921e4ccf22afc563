package dev.roundhouse.api.live;

/** A pod's answer to the operator. Reports are equal until something has changed. */
public interface Report {
    /** The highest revision of {@link Settings} that the pod has received. */
    long revision();
}
