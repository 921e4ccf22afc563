package dev.roundhouse.router.auth;

/** Calls for a 401. Its message is for the client, and holds nothing that the client sent. */
public final class NotAuthenticatedException extends RuntimeException {
    private final String challenge;

    NotAuthenticatedException(String challenge, String message) {
        super(message, null, false, false);
        this.challenge = challenge;
    }

    /** The value of WWW-Authenticate. */
    public String challenge() {
        return challenge;
    }
}
