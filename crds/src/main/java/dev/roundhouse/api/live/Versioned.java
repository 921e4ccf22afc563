package dev.roundhouse.api.live;

/** A live setting that Trino may reject. */
public interface Versioned {
    String name();

    /** Changes whenever the content does. */
    String version();
}
