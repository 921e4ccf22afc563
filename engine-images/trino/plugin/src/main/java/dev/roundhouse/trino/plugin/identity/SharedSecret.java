package dev.roundhouse.trino.plugin.identity;

import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.LiveChannel;

/** The secret that the operator and all nodes of one generation have, and what is derived from it. */
public record SharedSecret(String value) {
    public static SharedSecret fromEnvironment() {
        String value = System.getenv(LiveChannel.SECRET_VARIABLE);
        if (value == null || value.isEmpty()) {
            throw new IllegalStateException("The environment variable " + LiveChannel.SECRET_VARIABLE + " is not set");
        }
        return new SharedSecret(value);
    }

    public LiveChannel channel() {
        return new LiveChannel(value);
    }

    public String operatorToken() {
        return Digests.keyedHex(value, "operator token");
    }

    /** The user name under which a worker's agent drains its own node. */
    public String workerToken() {
        return Digests.keyedHex(value, "worker token");
    }

    /** An id is not secret. The prefix keeps a chosen value from yielding the token or the channel's key as its id. */
    public String idOf(String secretValue) {
        return Digests.keyedHex(value, "secret value " + secretValue);
    }

    @Override
    public String toString() {
        return "SharedSecret";
    }
}
