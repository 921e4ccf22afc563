package dev.roundhouse.router;

/** Why the router can't start, in words for whoever started it. */
final class StartupException extends RuntimeException {
    StartupException(String message) {
        super(message);
    }
}
