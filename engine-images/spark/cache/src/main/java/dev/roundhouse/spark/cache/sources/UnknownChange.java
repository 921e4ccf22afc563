package dev.roundhouse.spark.cache.sources;

/** It can't be told which rows or partitions a change concerns. The message says why. */
public final class UnknownChange extends Exception {
    public UnknownChange(String reason) {
        super(reason);
    }
}
