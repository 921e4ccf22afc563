package dev.roundhouse.spark.guard;

import dev.roundhouse.api.live.SparkFacts;
import java.util.Set;

/**
 * What a statement names. Its facts are coarser: they hold a whole catalog for a procedure, and any table for a path.
 *
 * @param tables one without a name stands for its schema
 * @param pastQueries whether it tells of what others have run
 */
public record Reach(Set<SparkFacts.Table> tables, Set<String> paths, boolean pastQueries) {}
