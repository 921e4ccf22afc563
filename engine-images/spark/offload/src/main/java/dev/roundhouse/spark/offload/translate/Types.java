package dev.roundhouse.spark.offload.translate;

import dev.roundhouse.spark.offload.sql.Type;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/**
 * The Trino type that carries each of Spark's. A TIMESTAMP is always in the zone UTC, so that Trino's session plays no
 * part. An interval is its count of months or microseconds, as in Spark, and VOID is a boolean that is null.
 */
public final class Types {
    private static final Map<DataType, Type> PLAIN = Map.ofEntries(
            Map.entry(DataTypes.NullType, Type.BOOLEAN),
            Map.entry(DataTypes.BooleanType, Type.BOOLEAN),
            Map.entry(DataTypes.ByteType, Type.TINYINT),
            Map.entry(DataTypes.ShortType, Type.SMALLINT),
            Map.entry(DataTypes.IntegerType, Type.INTEGER),
            Map.entry(DataTypes.LongType, Type.BIGINT),
            Map.entry(DataTypes.FloatType, Type.REAL),
            Map.entry(DataTypes.DoubleType, Type.DOUBLE),
            Map.entry(DataTypes.StringType, Type.VARCHAR),
            Map.entry(DataTypes.BinaryType, Type.VARBINARY),
            Map.entry(DataTypes.DateType, Type.DATE),
            Map.entry(DataTypes.TimestampNTZType, Type.TIMESTAMP),
            Map.entry(DataTypes.TimestampType, Type.INSTANT));

    private Types() {}

    public static Type of(DataType type) {
        Type plain = PLAIN.get(type);
        if (plain != null) {
            return plain;
        } else if (type instanceof DecimalType decimal && decimal.scale() >= 0) {
            return new Type.Decimal(decimal.precision(), decimal.scale());
        } else if (type instanceof YearMonthIntervalType) {
            return Type.INTEGER;
        } else if (type instanceof DayTimeIntervalType) {
            return Type.BIGINT;
        } else if (type instanceof ArrayType array) {
            return new Type.ArrayOf(of(array.elementType()));
        } else if (type instanceof MapType map) {
            return new Type.MapOf(of(map.keyType()), of(map.valueType()));
        } else if (type instanceof StructType struct && struct.size() > 0) {
            return new Type.RowOf(Stream.of(struct.fields())
                    .map(field -> of(field.dataType()))
                    .toList());
        }
        throw new Untranslatable(
                Untranslatable.Kind.TYPE,
                type.getClass().getSimpleName().replace("$", ""),
                "The type " + type.sql() + " is not translated.");
    }
}
