package dev.roundhouse.spark.cache.layout;

import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.roundhouse.spark.cache.model.CacheException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Fails a build on a value that would not come back from JSON. */
final class JsonValues {
    private JsonValues() {}

    static void check(@Nullable Object value, DataType type) {
        if (value instanceof UTF8String string && !string.isValid()) {
            throw refusal("a string that is not valid UTF-8");
        } else if (value instanceof InternalRow row && type instanceof StructType struct) {
            for (int i = 0; i < struct.length(); i++) {
                DataType field = struct.fields()[i].dataType();
                check(row.get(i, field), field);
            }
        } else if (value instanceof ArrayData items && type instanceof ArrayType array) {
            checkAll(items, array.elementType());
        } else if (value instanceof MapData entries && type instanceof MapType map) {
            checkAll(entries.keyArray(), map.keyType());
            checkAll(entries.valueArray(), map.valueType());
            for (int i = 0; i < entries.numElements(); i++) {
                if (entries.keyArray().getUTF8String(i).numBytes() > StreamReadConstraints.DEFAULT_MAX_NAME_LEN) {
                    throw refusal("a map's key of over " + StreamReadConstraints.DEFAULT_MAX_NAME_LEN + " bytes");
                }
            }
        }
    }

    private static void checkAll(ArrayData items, DataType type) {
        for (int i = 0; i < items.numElements(); i++) {
            check(items.get(i, type), type);
        }
    }

    private static CacheException refusal(String what) {
        return new CacheException(
                CacheException.Kind.NOT_SUPPORTED, "A cache in JSON can't keep " + what + ". Use Parquet or ORC.");
    }
}
