package dev.roundhouse.spark.offload.sql;

public record SortKey(Sql value, boolean ascending, boolean nullsFirst) {
    public static SortKey ascending(Sql value) {
        return new SortKey(value, true, true);
    }

    public SortKey by(Sql other) {
        return new SortKey(other, ascending, nullsFirst);
    }
}
