package dev.roundhouse.router.proxy;

/** An answer that must be a status and not a SQL error, most often so that the client tries again. */
final class HttpRefusal extends RuntimeException {
    private final int status;

    HttpRefusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    int status() {
        return status;
    }
}
