package dev.roundhouse.api.resourcegroups;

import java.util.Optional;

/**
 * Finds the mistakes in resource groups that a schema can't. The operator runs it before it stores an edit, so that a
 * coordinator which restarts finds the last good groups.
 */
public final class ResourceGroupsCheck {
    private ResourceGroupsCheck() {}

    /** Says what is wrong, with the path of the field, or nothing if that version of Trino can take the groups. */
    public static Optional<String> problem(ResourceGroups groups, int trinoVersion) {
        throw new UnsupportedOperationException();
    }
}
