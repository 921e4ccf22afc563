package dev.roundhouse.spark.cache.sources;

import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * How a table differs from an earlier state. Each part may cover more rows than it must, and never fewer.
 *
 * @param before all the rows of the earlier state, if they can still be read
 */
public record Change(Rows added, Rows removed, @Nullable LogicalPlan before) {
    /**
     * Rows that came or went.
     *
     * @param regions each row is in one of them. Empty if there is no row
     * @param plan absent if the rows can no longer be read
     */
    public record Rows(Set<Region> regions, @Nullable LogicalPlan plan) {
        static final Rows NONE = new Rows(Set.of(), null);

        static Rows within(Set<Region> regions, @Nullable LogicalPlan table) {
            return new Rows(regions, table == null || regions.isEmpty() ? null : Region.filter(regions, table));
        }
    }
}
