package dev.roundhouse.api.live;

import java.util.stream.Stream;

/**
 * What a driver asks of a router for an offloaded query. The answer has the status 200 and, sealed by {@link
 * LiveChannel#reply}, one byte that is a {@link Reply} and then its content. Any other status means "ask again, or ask
 * another replica".
 *
 * @param nonce binds the answer to this request
 * @param queryId the driver's own id of the user's query
 * @param text the SQL to submit, or the path of the nextUri to follow
 */
public record OffloadRequest(String nonce, Action action, String ticket, String queryId, String text) {
    public enum Action {
        SUBMIT,
        POLL,
        HEARTBEAT,
        CANCEL
    }

    /** What follows a page is Trino's own answer, and what follows the others is a sentence. */
    public enum Reply {
        PAGE('p'),
        /** The group's answers could differ from Spark's, or the statement is no plain read. */
        UNFIT('f'),
        /** The group has no cluster that is ready and has room, or the cluster no longer has the query. */
        UNAVAILABLE('a');

        private final byte code;

        Reply(char code) {
            this.code = (byte) code;
        }

        public static Reply of(byte code) {
            return Stream.of(values())
                    .filter(reply -> reply.code == code)
                    .findFirst()
                    .orElse(UNAVAILABLE);
        }

        public byte code() {
            return code;
        }
    }

    @Override
    public String toString() {
        return action + " for " + queryId;
    }
}
