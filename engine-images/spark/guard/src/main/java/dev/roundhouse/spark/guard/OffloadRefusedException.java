package dev.roundhouse.spark.guard;

/** A router did not take a translated query, or can give no more of it. The message is a sentence for the user. */
public final class OffloadRefusedException extends Exception {
    public enum Reason {
        /** The group's answers could differ from Spark's. */
        UNFIT,
        /** No router answers, the group has no ready cluster with room, or the cluster has lost the query. */
        UNAVAILABLE
    }

    private final Reason reason;

    public OffloadRefusedException(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
