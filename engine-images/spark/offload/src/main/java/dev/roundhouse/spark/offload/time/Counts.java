package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.decimal;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.math.BigDecimal;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** Between decimals and counts of months or microseconds. */
final class Counts {
    static final DecimalType SECONDS = DataTypes.createDecimalType(19, 6);
    static final String LIMIT = "Decimals of over 22 digits.";

    /** With more, a product could have over the 34 digits at which Spark rounds. */
    private static final int MAX_PRECISION = 22;

    private Counts() {}

    static Sql asSeconds(Sql micros, int precision) {
        return micros.cast(new Type.Decimal(precision, 0))
                .times(decimal(BigDecimal.valueOf(1, 6), 6, 6))
                .cast(new Type.Decimal(precision, 6));
    }

    /** Exact, and of a type that Trino chooses. */
    static Sql times(Sql decimal, long unit) {
        if (((Type.Decimal) decimal.type()).precision() > MAX_PRECISION) {
            throw Untranslatable.function(
                    "A timestamp or an interval", "a decimal of over " + MAX_PRECISION + " digits");
        }
        BigDecimal factor = BigDecimal.valueOf(unit);
        return decimal.times(decimal(factor, factor.precision(), 0));
    }
}
