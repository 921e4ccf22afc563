package dev.roundhouse.spark.cache.model;

/** A statement on caches that is refused, with a reason that its author can act on. */
public final class CacheException extends RuntimeException {
    public enum Kind {
        INVALID,
        NOT_SUPPORTED,
        NOT_FOUND,
        ALREADY_EXISTS,
        /** Another statement or driver got in the way. Trying again may work. */
        CONFLICT,
        /** The storage location, or an entry in it, can't be read or written. */
        UNAVAILABLE
    }

    private final Kind kind;

    public CacheException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
