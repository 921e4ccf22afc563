package dev.roundhouse.spark.cache.sql;

import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A statement on caches or keys, as it was written. */
interface Statement {
    /** What EXPLAIN shows after the statement's kind. */
    String subject();

    default StructType columns() {
        return new StructType();
    }

    /** Completes names and looks up the definition. It analyses and changes nothing. */
    Bound bind(SparkSession session);

    record Bound(Access access, Supplier<List<Row>> run) {
        static Bound withoutRows(Access access, Runnable run) {
            return new Bound(access, () -> {
                run.run();
                return List.of();
            });
        }
    }
}
