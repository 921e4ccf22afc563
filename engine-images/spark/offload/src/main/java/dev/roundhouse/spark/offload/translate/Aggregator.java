package dev.roundhouse.spark.offload.translate;

import dev.roundhouse.spark.offload.sql.Sql;
import java.util.Optional;

/** The GROUP BY or window in which a function of Spark's is computed, perhaps by several of Trino's. */
public interface Aggregator {
    /** A column that holds the call's result, with Spark's DISTINCT, FILTER or frame applied. */
    Sql column(Sql.Call call);

    /** A column of the rows that are aggregated, for a value that is used more than once. */
    Sql input(Sql value);

    /** A number that grows from row to row, if the order in which Spark has them is known. */
    Optional<Sql> position();

    boolean distinct();

    Extent extent();

    enum Extent {
        GROUP,
        /** A frame that starts with its partition. */
        GROWING_FRAME,
        /** A frame that rows leave. Trino's sum and avg subtract those, which rounds otherwise. */
        SLIDING_FRAME
    }
}
