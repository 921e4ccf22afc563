package dev.roundhouse.router.table;

/**
 * A cluster, as one table has it.
 *
 * @param prefix what the cluster is told to put in front of the paths of its follow-up URLs
 */
public record Backend(String name, String group, boolean accepting, String prefix, Coordinator coordinator) {
    /** How every prefix begins. The backend's name follows. */
    public static final String PREFIX_START = "/cluster/";

    Backend(String group, boolean accepting, Coordinator coordinator) {
        this(coordinator.name(), group, accepting, PREFIX_START + coordinator.name(), coordinator);
    }

    public boolean ready() {
        return accepting && coordinator.healthy();
    }
}
