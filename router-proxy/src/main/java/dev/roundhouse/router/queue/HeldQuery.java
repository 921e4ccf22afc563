package dev.roundhouse.router.queue;

import org.jspecify.annotations.Nullable;

/**
 * A query as one replica hands it to another.
 *
 * @param statement present while the query waits
 */
record HeldQuery(QueryStatus status, @Nullable HeldStatement statement) {
    int bytes() {
        return statement == null ? 1024 : statement.bytes();
    }
}
