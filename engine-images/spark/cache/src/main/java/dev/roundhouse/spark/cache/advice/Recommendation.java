package dev.roundhouse.spark.cache.advice;

/**
 * A cache that is worth making.
 *
 * @param queries of the history, that it would have served
 * @param seconds how long those took
 * @param benefitSeconds how much of that it would have saved, by estimate
 * @param rows that it would hold, by estimate
 */
public record Recommendation(String ddl, long queries, double seconds, double benefitSeconds, long rows) {}
