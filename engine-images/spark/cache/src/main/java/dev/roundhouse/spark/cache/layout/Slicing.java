package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.plan.Shape;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/**
 * What sets a row's place. A slice is the rows of one grouping, bucket and partition: no file has rows of two. The
 * expressions are bound to the stored columns, followed by the grouping.
 *
 * @param order the columns by which a slice's rows are laid out, if any
 * @param zOrder whether they are interleaved, or else sorted by
 */
record Slicing(
        List<BoundReference> partition,
        Expression grouping,
        Expression bucket,
        List<BoundReference> order,
        boolean zOrder)
        implements Serializable {
    static final int GROUPING = 0;
    static final int BUCKET = 1;
    static final int PARTITION = 2;
    // Samples are gathered on the driver.
    private static final int RANKED_LENGTH = 128;

    static Slicing of(Shape shape, Layout layout) {
        StructType schema = shape.schema();
        List<BoundReference> partition = named(shape, layout.partitionedBy());
        List<BoundReference> order = layout.zOrderBy().isEmpty() && shape.aggregated()
                ? shape.keys().stream()
                        .map(key -> column(schema, key.name()))
                        .filter(key -> Types.isOrdered(key.dataType()) && !partition.contains(key))
                        .toList()
                : named(shape, layout.zOrderBy());
        Expression bucket = layout.clusteredBy().isEmpty()
                ? new Literal(0, DataTypes.IntegerType)
                : new HashPartitioning(Scala.seq(named(shape, layout.clusteredBy())), layout.buckets())
                        .partitionIdExpression();
        return new Slicing(
                partition,
                new BoundReference(schema.length(), DataTypes.IntegerType, false),
                bucket,
                order,
                layout.zOrderBy().size() > 1);
    }

    List<Expression> slice() {
        List<Expression> slice = new ArrayList<>(List.of(grouping, bucket));
        slice.addAll(partition);
        return slice;
    }

    UnsafeProjection toSlice() {
        return UnsafeProjection.create(Scala.<Expression>seq(slice()));
    }

    UnsafeProjection toRanked() {
        return UnsafeProjection.create(Scala.<Expression>seq(order.stream()
                .map(column -> column.dataType() instanceof StringType || column.dataType() instanceof BinaryType
                        ? (Expression) new Substring(
                                column,
                                new Literal(1, DataTypes.IntegerType),
                                new Literal(RANKED_LENGTH, DataTypes.IntegerType))
                        : column)
                .toList()));
    }

    private static List<BoundReference> named(Shape shape, List<String> outputs) {
        return outputs.stream()
                .map(output -> column(shape.schema(), shape.storedColumn(output)))
                .toList();
    }

    private static BoundReference column(StructType schema, String name) {
        return new BoundReference(schema.fieldIndex(name), schema.apply(name).dataType(), true);
    }
}
