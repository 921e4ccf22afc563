package dev.roundhouse.router.manifest;

/** Its message is all that the author of the manifest needs. */
public final class InvalidManifestException extends RuntimeException {
    public InvalidManifestException(String message) {
        super(message);
    }

    public InvalidManifestException(String field, String problem) {
        this(field + ": " + problem);
    }
}
