package dev.roundhouse.spark.offload.translate;

import java.time.ZoneId;
import org.apache.spark.sql.types.DataType;

/**
 * One of Spark's casts.
 *
 * @param ofConstant the operand reads no column. Spark's optimizer may then read more kinds of text as a date
 */
public record Conversion(DataType from, DataType to, Mode mode, ZoneId zone, boolean ofConstant) {
    public Conversion(DataType from, DataType to, Mode mode, ZoneId zone) {
        this(from, to, mode, zone, false);
    }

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
