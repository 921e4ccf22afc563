package dev.roundhouse.router.auth;

/** The credentials are good, but not for the requested user. Calls for a SQL error. */
public final class ImpersonationDeniedException extends RuntimeException {
    ImpersonationDeniedException(String message) {
        super(message, null, false, false);
    }
}
