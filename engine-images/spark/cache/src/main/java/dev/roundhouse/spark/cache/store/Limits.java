package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;

/** Every driver holds all of a location's definitions in memory. */
final class Limits {
    static final int CACHES = 1000;
    static final int KEYS = 10_000;
    static final int NAME_CHARACTERS = 1000;
    static final int DEFINITION_BYTES = 1 << 20;

    private Limits() {}

    static void check(Definition definition) {
        definition.name().parts().forEach(part -> checkName("A cache", part));
        if (EntryFormat.json(definition).length > DEFINITION_BYTES) {
            throw new CacheException(INVALID, "A cache's query, comment and properties may take 1 MiB together.");
        }
    }

    static void checkName(String owner, String name) {
        int length = name.codePointCount(0, name.length());
        if (length == 0 || length > NAME_CHARACTERS) {
            throw new CacheException(
                    INVALID,
                    "%s's name must have 1 to %d characters, not %d.".formatted(owner, NAME_CHARACTERS, length));
        }
    }

    static void checkRoom(String things, int present, int limit) {
        if (present >= limit) {
            throw new CacheException(
                    INVALID, "A location holds at most %d %s. Drop one first.".formatted(limit, things));
        }
    }
}
