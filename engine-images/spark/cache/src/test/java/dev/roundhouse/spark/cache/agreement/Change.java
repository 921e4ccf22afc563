package dev.roundhouse.spark.cache.agreement;

/** How a query differs from the cache that it was derived from. */
enum Change {
    SAME(true),
    JOIN_ORDER(true),
    NARROWER_FILTER(true),
    AGGREGATE_OF_ROWS(true),
    ROLL_UP(true),
    DISTINCT_AGGREGATE(true),
    CASE_ON_KEYS(true),
    NO_ROWS(true),
    ONE_GROUPING(true),
    GROUPING_SETS(true),
    HAVING(true),
    MORE_TABLES(true),
    FEWER_TABLES(true),
    NESTED(true),
    BY_NAME(true),
    NEARBY_FILTER(false),
    WIDER_FILTER(false),
    OTHER_COLUMNS(false),
    OTHER_JOIN(false),
    OTHER_SETTINGS(false),
    UNRELATED(false);

    /** Whether the cache should serve many of these. The others are mostly near misses. */
    final boolean served;

    Change(boolean served) {
        this.served = served;
    }
}
