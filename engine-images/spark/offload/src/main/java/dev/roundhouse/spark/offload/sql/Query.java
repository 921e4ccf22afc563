package dev.roundhouse.spark.offload.sql;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A query of Trino's. Its columns go by position, and get names from the {@link From.Derived} that reads them. */
public sealed interface Query {
    record Select(
            List<Sql> items, @Nullable From from, @Nullable Sql where) implements Query {}

    /** Without keys, it aggregates all rows. */
    record Grouped(Select select, List<Sql> keys) implements Query {}

    /** Trino keeps the order only if there is a limit or an offset, or this is the whole statement. */
    record Sorted(Select select, List<SortKey> order, long offset, OptionalLong limit) implements Query {}

    record Values(List<List<Sql>> rows) implements Query {}

    record SetOperation(SetOperator operator, List<Query> inputs) implements Query {}

    enum SetOperator {
        UNION_ALL,
        INTERSECT,
        INTERSECT_ALL,
        EXCEPT,
        EXCEPT_ALL
    }
}
