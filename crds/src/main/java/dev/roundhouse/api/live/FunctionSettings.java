package dev.roundhouse.api.live;

/**
 * One function, as Trino should have it.
 *
 * @param name that of the resource. The name in SQL is in the definition
 */
public record FunctionSettings(String name, String version, String definition) implements Versioned {}
