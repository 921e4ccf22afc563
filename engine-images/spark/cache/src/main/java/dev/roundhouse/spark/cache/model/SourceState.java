package dev.roundhouse.spark.cache.model;

import java.util.Map;

/**
 * A table as a build read it.
 *
 * @param fingerprint changes with anything that could change the table's rows
 * @param details what a later refresh needs to tell which rows changed
 */
public record SourceState(Table table, String fingerprint, Map<String, String> details) {}
