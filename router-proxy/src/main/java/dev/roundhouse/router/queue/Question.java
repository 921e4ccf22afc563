package dev.roundhouse.router.queue;

/**
 * What anyone can ask of the replica that holds a query.
 *
 * @param message the reason for a kill
 */
public record Question(Kind kind, String id, String message) {
    public enum Kind {
        /** By the client, which waits a second for news. */
        POLL,
        LOOK,
        /** By the client. Ends the query even if it has been dispatched. */
        CANCEL,
        /** Ends the query unless the client has been led on to a cluster. */
        KILL
    }

    public Question(Kind kind, String id) {
        this(kind, id, "");
    }
}
