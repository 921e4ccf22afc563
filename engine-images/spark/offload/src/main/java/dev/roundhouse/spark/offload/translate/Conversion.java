package dev.roundhouse.spark.offload.translate;

import java.time.ZoneId;
import org.apache.spark.sql.types.DataType;

/** One of Spark's casts. */
public record Conversion(DataType from, DataType to, Mode mode, ZoneId zone) {
    public enum Mode {
        LEGACY,
        ANSI,
        TRY
    }

    /** That of the parts of a nested value. */
    public Conversion of(DataType partFrom, DataType partTo) {
        return new Conversion(partFrom, partTo, mode, zone);
    }
}
