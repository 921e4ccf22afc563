package dev.roundhouse.spark.cache.rewrite;

import java.util.function.Supplier;

/** Why a cache can't serve a block. Most are never read, so it has no stack trace, and its words are put together late. */
final class Mismatch extends RuntimeException {
    private final transient Supplier<String> reason;

    Mismatch(Supplier<String> reason) {
        super(null, null, false, false);
        this.reason = reason;
    }

    @Override
    public String getMessage() {
        return reason.get();
    }
}
