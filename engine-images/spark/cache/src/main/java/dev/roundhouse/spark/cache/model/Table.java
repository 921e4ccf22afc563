package dev.roundhouse.spark.cache.model;

/**
 * A table that a cache can read.
 *
 * @param id the same for every way of naming the table
 * @param sql names it in a FROM clause of any session
 */
public record Table(String id, String sql) {}
