package dev.roundhouse.spark.offload.sql;

import org.jspecify.annotations.Nullable;

/** A window's frame. */
public record Frame(Unit unit, Bound start, Bound end) {
    public enum Unit {
        ROWS,
        RANGE
    }

    public enum Kind {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    /** Only PRECEDING and FOLLOWING have an offset. */
    public record Bound(Kind kind, @Nullable Sql offset) {}
}
