package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.layout.FileTable.Extent;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Shape;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

public final class Magnitudes {
    private Magnitudes() {}

    /** At least the sum of a stored column's absolute values in a grouping. Infinite if that is unknown. */
    public static double bound(Version version, Shape shape, String column, int grouping) {
        FileTable table = FileTable.of(version, grouping);
        List<Optional<Extent>> extents = table.extents(shape.schema().apply(column));
        double sum = 0;
        for (int i = 0; i < extents.size(); i++) {
            double greatest = extents.get(i)
                    .map(extent -> Math.max(magnitude(extent.min()), magnitude(extent.max())))
                    .orElse(Double.POSITIVE_INFINITY);
            // Each step rounds up, so the result is a bound too.
            sum = Math.nextUp(sum + Math.nextUp(table.files().get(i).rows() * Math.nextUp(greatest)));
        }
        return Double.isNaN(sum) ? Double.POSITIVE_INFINITY : sum;
    }

    private static double magnitude(@Nullable Object value) {
        if (value instanceof Decimal decimal) {
            return Math.abs(decimal.toDouble());
        }
        if (value instanceof Number number) {
            return Math.abs(number.doubleValue());
        }
        return value == null ? 0 : Double.POSITIVE_INFINITY;
    }
}
