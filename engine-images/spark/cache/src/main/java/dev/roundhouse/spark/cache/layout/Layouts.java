package dev.roundhouse.spark.cache.layout;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_SUPPORTED;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Shape;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/** Refuses a layout before anything is stored. */
public final class Layouts {
    static final int MAX_BUCKETS = 1024;
    static final int MAX_Z_ORDER_COLUMNS = 12;

    private Layouts() {}

    public static void check(Shape shape, Definition definition) {
        Layout layout = definition.layout();
        Formats.writeOptions(layout);
        checkProperties(definition);
        for (StructField column : shape.schema().fields()) {
            Formats.checkType(layout.format(), column.dataType());
        }
        checkColumns(shape, "PARTITIONED BY", layout.partitionedBy(), true);
        checkColumns(shape, "CLUSTERED BY", layout.clusteredBy(), true);
        checkColumns(shape, "ZORDER BY", layout.zOrderBy(), false);
        List<String> partitions =
                layout.partitionedBy().stream().map(shape::storedColumn).toList();
        for (String column : layout.partitionedBy()) {
            if (shape.keys().stream().noneMatch(key -> key.name().equals(shape.storedColumn(column)))) {
                throw new CacheException(
                        INVALID, "PARTITIONED BY names " + column + ", which the query does not group by.");
            }
        }
        for (String column : layout.zOrderBy()) {
            if (partitions.contains(shape.storedColumn(column))) {
                throw new CacheException(
                        INVALID, "ZORDER BY names " + column + ", which has one value in each partition.");
            }
        }
        if (!layout.clusteredBy().isEmpty() && (layout.buckets() < 1 || layout.buckets() > MAX_BUCKETS)) {
            throw new CacheException(
                    INVALID, "A cache can have 1 to " + MAX_BUCKETS + " buckets, not " + layout.buckets() + ".");
        }
        if (layout.zOrderBy().size() > MAX_Z_ORDER_COLUMNS) {
            throw new CacheException(INVALID, "ZORDER BY can name at most " + MAX_Z_ORDER_COLUMNS + " columns.");
        }
    }

    public static void checkProperties(Definition definition) {
        FileSizes.of(definition);
    }

    /** @param splits whether rows are told apart by the columns' bytes, so that equal values need equal bytes */
    private static void checkColumns(Shape shape, String clause, List<String> columns, boolean splits) {
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            String stored = shape.storedColumn(column);
            if (!seen.add(stored)) {
                throw new CacheException(INVALID, clause + " names " + column + " twice.");
            }
            DataType type = shape.schema().apply(stored).dataType();
            if (!Types.isOrdered(type) || (splits && (Expressions.isFloating(type) || Expressions.isCollated(type)))) {
                throw new CacheException(
                        NOT_SUPPORTED, clause + " can't use " + column + ", which is of type " + type.sql() + ".");
            }
        }
    }
}
