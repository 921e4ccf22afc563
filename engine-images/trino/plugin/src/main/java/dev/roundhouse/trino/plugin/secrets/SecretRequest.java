package dev.roundhouse.trino.plugin.secrets;

import org.jspecify.annotations.Nullable;

/** What a node sends, sealed, to the coordinator's agent when it builds a connector. */
public record SecretRequest(String id) {
    public static final String PATH = "/secret";

    /** The sealed answer, which has no value if the id is unknown. */
    public record SecretReply(@Nullable String value) {
        @Override
        public String toString() {
            return "SecretReply";
        }
    }
}
