package dev.roundhouse.spark.offload.client;

import org.apache.spark.sql.types.StructType;

/**
 * A query for Trino that gives Spark's answer.
 *
 * @param schema Spark's names and types
 * @param mayGiveUp whether it fails on some values for which Spark has an answer. Give no row of it before the last
 */
public record Translation(String sql, StructType schema, boolean mayGiveUp) {}
