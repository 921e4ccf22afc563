package dev.roundhouse.trino.plugin.client;

import java.io.IOException;

/** Trino ran the statement and it failed. What Trino said can quote a secret, so it is not the message. */
public final class StatementFailedException extends IOException {
    private final String errorName;
    private final String explanation;

    StatementFailedException(String errorName, String explanation) {
        super("A statement failed with " + errorName);
        this.errorName = errorName;
        this.explanation = explanation;
    }

    public String errorName() {
        return errorName;
    }

    public String unmaskedExplanation() {
        return explanation;
    }
}
