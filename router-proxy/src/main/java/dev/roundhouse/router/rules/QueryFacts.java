package dev.roundhouse.router.rules;

import java.util.Set;

/**
 * What rules know of a query, whatever protocol or engine it came by.
 *
 * @param user the user that the query runs as
 * @param source empty when the client states none
 */
public record QueryFacts(String user, String source, Set<String> clientTags) {
    public QueryFacts {
        clientTags = Set.copyOf(clientTags);
    }
}
