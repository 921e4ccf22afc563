package dev.roundhouse.spark.cache.model;

import org.jspecify.annotations.Nullable;

/** A definition and its latest version, which is absent until the first build. */
public record Cache(Definition definition, @Nullable Version version) {}
