package dev.roundhouse.spark.cache.model;

import org.jspecify.annotations.Nullable;

/**
 * What a build found of a foreign key that its query joins by.
 *
 * @param violation absent if each row of the key's table joined exactly one row of the other
 */
public record KeyCheck(Key key, @Nullable String violation) {}
