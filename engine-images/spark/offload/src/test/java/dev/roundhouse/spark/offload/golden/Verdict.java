package dev.roundhouse.spark.offload.golden;

/** What became of one read. */
record Verdict(GoldenFile file, String sql, Kind kind, String reason, String detail) {
    enum Kind {
        SAME,
        /** The order leaves open which of some rows comes first, or is within the limit. */
        SAME_BUT_FOR_TIES,
        FELL_BACK,
        NOT_SET_UP,
        DIFFERENT,
        /** This and the next are recorded as failing, so they are in no share. */
        FAILED_ON_BOTH,
        /** Its recorded failure comes from a type that Iceberg widens. Both engines give the same answer here. */
        FAILS_ONLY_IN_SUITE,
        ANSWERED_WHERE_SPARK_FAILS;

        boolean succeedsOnSpark() {
            return compareTo(FAILED_ON_BOTH) < 0;
        }

        boolean isRightOnTrino() {
            return this == SAME || this == SAME_BUT_FOR_TIES;
        }

        boolean isWrong() {
            return this == DIFFERENT || this == ANSWERED_WHERE_SPARK_FAILS;
        }
    }
}
