package dev.roundhouse.spark.testing.ssb;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.math.DoubleMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;

/**
 * The Star Schema Benchmark's tables (O'Neil, O'Neil and Chen, revision 3) as Spark SQL. Every value is a hash of its
 * row's number, so the rows are the same in any session. Money is in cents.
 */
public record SsbData(double scale) {
    private static final double SMALLEST = 0.001;
    private static final double LARGEST = 10_000;

    public SsbData {
        checkArgument(
                scale >= SMALLEST && scale <= LARGEST, "A scale is from %s to %s, not %s", SMALLEST, LARGEST, scale);
    }

    /** Each has one to seven lines. */
    public long orders() {
        return Math.round(1_500_000 * scale);
    }

    public long customers() {
        return Math.round(30_000 * scale);
    }

    public long suppliers() {
        return Math.round(2_000 * scale);
    }

    /** The specification's logarithm gives no parts below scale 1, so there they are in proportion. */
    public long parts() {
        return scale < 1 ? Math.round(200_000 * scale) : 200_000L * (1 + DoubleMath.log2(scale, RoundingMode.FLOOR));
    }

    /** The query that gives each table's rows. */
    public Map<String, String> tables() {
        return ImmutableMap.of(
                "date", Dimensions.date(),
                "customer", Dimensions.customer(customers()),
                "supplier", Dimensions.supplier(suppliers()),
                "part", Dimensions.part(parts()),
                "lineorder", LineOrders.of(this));
    }

    /** The statements that create and fill the tables missing from the current schema, in a format such as iceberg. */
    public List<String> statements(String format) {
        return tables().entrySet().stream()
                .map(table -> "CREATE TABLE IF NOT EXISTS %s USING %s AS %s"
                        .formatted(table.getKey(), format, table.getValue()))
                .toList();
    }
}
