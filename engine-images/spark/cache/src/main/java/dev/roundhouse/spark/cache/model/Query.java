package dev.roundhouse.spark.cache.model;

import java.util.List;
import java.util.Map;

/**
 * A query's text, and what gives it its meaning.
 *
 * @param settings those of Spark's properties that can change an answer, where they were set
 */
public record Query(String sql, String catalog, List<String> namespace, Map<String, String> settings) {}
