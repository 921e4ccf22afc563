package dev.roundhouse.router.auth;

import java.util.Set;

/**
 * Who a query is for.
 *
 * @param user the name that rules and Trino see, to whom the groups and roles belong
 * @param authenticatedUser the name that was proven, which differs only under impersonation
 */
public record Identity(String user, String authenticatedUser, Set<String> groups, Set<String> roles) {
    public Identity {
        groups = Set.copyOf(groups);
        roles = Set.copyOf(roles);
    }
}
