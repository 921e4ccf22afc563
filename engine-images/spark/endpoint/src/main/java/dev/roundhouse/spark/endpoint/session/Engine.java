package dev.roundhouse.spark.endpoint.session;

/** The values of the session property. */
public enum Engine {
    AUTO,
    SPARK,
    /** Fails a read that would fall back, and a write. */
    TRINO
}
