package dev.roundhouse.spark.offload.sql;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What follows FROM. */
public sealed interface From {
    record Table(String catalog, String schema, String name, OptionalLong version) implements From {}

    record Derived(Query query, List<Sql.Name> columns, boolean lateral) implements From {}

    /** The last column is the position, from 1. Trino spreads an array of rows over a column for each field. */
    record Unnest(List<Sql> arrays, List<Sql.Name> columns) implements From {}

    /** Both ends are included. */
    record Sequence(long start, long stop, long step, Sql.Name column) implements From {}

    /** Only CROSS has no condition. */
    record Join(
            JoinKind kind, From left, From right, @Nullable Sql condition) implements From {}

    enum JoinKind {
        CROSS,
        INNER,
        LEFT,
        RIGHT,
        FULL
    }
}
