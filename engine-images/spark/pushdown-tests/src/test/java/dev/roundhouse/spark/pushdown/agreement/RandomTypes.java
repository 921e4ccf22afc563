package dev.roundhouse.spark.pushdown.agreement;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.ByteType;
import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.ShortType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampNTZType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Schemas of tables, and the schemas that their files have instead. */
record RandomTypes(Dice dice) {
    StructType struct(String prefix, int fields, int depth) {
        StructType struct = new StructType();
        for (int index = 0; index < fields; index++) {
            struct = struct.add(prefix + index, type(depth));
        }
        return struct;
    }

    DataType number() {
        return dice.oneIn(3) ? decimal() : dice.any(ByteType, ShortType, IntegerType, LongType, FloatType, DoubleType);
    }

    /** As after columns and fields were added, dropped, moved, or renamed in another case. */
    StructType evolved(StructType struct) {
        List<StructField> fields = new ArrayList<>();
        for (StructField field : struct.fields()) {
            if (!dice.oneIn(5)) {
                String name = dice.oneIn(5) ? field.name().toUpperCase(Locale.ROOT) : field.name();
                fields.add(DataTypes.createStructField(name, evolvedWithin(field.dataType()), true));
            }
        }
        fields.add(DataTypes.createStructField("dropped", flat(), true));
        Collections.shuffle(fields, dice.random());
        return DataTypes.createStructType(fields);
    }

    /** Spark converts from some of these, and fails on others. */
    DataType other(DataType type) {
        if (dice.oneIn(3)) {
            return flat();
        }
        return type instanceof DecimalType ? decimal() : dice.any(ByteType, IntegerType, FloatType, DateType);
    }

    private DataType evolvedWithin(DataType type) {
        return switch (type) {
            case StructType struct -> evolved(struct);
            case ArrayType array -> DataTypes.createArrayType(evolvedWithin(array.elementType()));
            case MapType map -> DataTypes.createMapType(map.keyType(), evolvedWithin(map.valueType()));
            default -> type;
        };
    }

    private DataType type(int depth) {
        if (depth == 0 || !dice.oneIn(4)) {
            return flat();
        }
        return switch (dice.between(0, 3)) {
            case 0 -> DataTypes.createArrayType(type(depth - 1));
            case 1 -> DataTypes.createMapType(dice.any(StringType, IntegerType), type(depth - 1));
            default -> struct("f", dice.between(1, 3), depth - 1);
        };
    }

    private DataType flat() {
        return dice.oneIn(2)
                ? number()
                : dice.any(
                        BooleanType,
                        StringType,
                        StringType,
                        StringType,
                        BinaryType,
                        DateType,
                        DateType,
                        TimestampType,
                        TimestampNTZType);
    }

    /** Each way of storing one ends at 9 digits or at 18. */
    private DataType decimal() {
        int precision = dice.any(1, 5, 9, 10, 15, 18, 19, 25, 38);
        return DataTypes.createDecimalType(precision, dice.any(0, Math.min(2, precision), dice.between(0, precision)));
    }
}
