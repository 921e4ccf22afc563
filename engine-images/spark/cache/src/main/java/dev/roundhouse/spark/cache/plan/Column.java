package dev.roundhouse.spark.cache.plan;

import org.apache.spark.sql.catalyst.expressions.Expression;

/** A stored column, and its value over the leaves. A measure's is an aggregate. */
public record Column(String name, Expression expression) {}
