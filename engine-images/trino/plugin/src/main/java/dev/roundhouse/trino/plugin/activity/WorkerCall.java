package dev.roundhouse.trino.plugin.activity;

/**
 * What a worker tells its coordinator every second or two, sealed.
 *
 * @param boot differs after a restart, which makes the worker active again
 * @param stopping whether its pod is being deleted, and waits in the preStop hook
 */
public record WorkerCall(String nodeId, String boot, boolean draining, boolean stopping) {
    public static final String PATH = "/worker";

    /** The sealed answer. */
    public record WorkerOrder(boolean drain, boolean mayStop) {}
}
