package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.plan.Expressions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.util.CollationFactory;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;

final class Types {
    private Types() {}

    /** Whether files have bounds for it, and rows can be laid out by it. */
    static boolean isOrdered(DataType type) {
        return type instanceof NumericType
                || type instanceof StringType
                || type instanceof BinaryType
                || type instanceof BooleanType
                || type instanceof DatetimeType
                || type instanceof AnsiIntervalType;
    }

    /** SQL's order of values that are not NULL: NaN is the greatest, and the two zeros are equal. */
    static Comparator<Object> order(DataType type) {
        // Spark's own looks the collation up for each comparison.
        return type instanceof StringType && !Expressions.isCollated(type)
                ? (left, right) -> ((UTF8String) left).binaryCompare((UTF8String) right)
                : TypeUtils.getInterpretedOrdering(type);
    }

    /** A collation's order can change with its version, so bounds from another version must not be found. */
    static String boundsKey(StructField column) {
        return column.dataType() instanceof StringType string && Expressions.isCollated(string)
                ? column.name() + "@" + CollationFactory.fetchCollation(string.collationId()).version
                : column.name();
    }

    /** With every scalar type replaced, everything nullable, and no metadata. */
    static StructType withScalars(StructType schema, UnaryOperator<DataType> replacement) {
        return new StructType(Arrays.stream(schema.fields())
                .map(field -> DataTypes.createStructField(field.name(), replaced(field.dataType(), replacement), true))
                .toArray(StructField[]::new));
    }

    private static DataType replaced(DataType type, UnaryOperator<DataType> replacement) {
        if (type instanceof StructType struct) {
            return withScalars(struct, replacement);
        }
        if (type instanceof ArrayType array) {
            return new ArrayType(replaced(array.elementType(), replacement), true);
        }
        if (type instanceof MapType map) {
            return new MapType(replaced(map.keyType(), replacement), replaced(map.valueType(), replacement), true);
        }
        return type instanceof UserDefinedType<?> defined
                ? replaced(defined.sqlType(), replacement)
                : replacement.apply(type);
    }
}
