package dev.roundhouse.router.auth;

/** The credentials could not be checked, and may well be good. Calls for a 503, which clients retry. */
public final class BusyException extends RuntimeException {
    BusyException(String message) {
        super(message, null, false, false);
    }
}
