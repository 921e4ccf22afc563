package dev.roundhouse.spark.offload.translate;

import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The order in which Spark gives a relation's rows. Trino forgets a subquery's, so it is carried up to where it counts.
 *
 * @param asked by an ORDER BY, and not only that of a short list of values
 */
public record Ordering(List<SortKey> keys, boolean asked) {
    public static final Ordering NONE = new Ordering(List.of(), false);

    /** The most rows that are sorted only to come in Spark's order. */
    public static final long MAX_UNASKED_ROWS = 100_000;

    public static Ordering byPosition(Sql position) {
        return new Ordering(List.of(SortKey.ascending(position)), false);
    }

    /** With ties broken by the other. */
    public Ordering then(Ordering other) {
        return new Ordering(Stream.concat(keys.stream(), other.keys.stream()).toList(), asked || other.asked);
    }

    Ordering map(UnaryOperator<Sql> change) {
        return new Ordering(
                keys.stream().map(key -> key.by(change.apply(key.value()))).toList(), asked);
    }
}
