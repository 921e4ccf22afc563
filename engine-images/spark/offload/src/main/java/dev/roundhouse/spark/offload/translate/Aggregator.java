package dev.roundhouse.spark.offload.translate;

import dev.roundhouse.spark.offload.sql.Sql;

/** The GROUP BY or window in which a function of Spark's is computed, perhaps by several of Trino's. */
public interface Aggregator {
    /** A column that holds the call's result, with Spark's DISTINCT, FILTER or frame applied. */
    Sql column(Sql.Call call);

    boolean distinct();
}
