package dev.roundhouse.spark.offload.text;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.sql.Type.VARCHAR;
import static dev.roundhouse.spark.offload.text.Printing.printed;
import static dev.roundhouse.spark.offload.text.Strings.captured;
import static dev.roundhouse.spark.offload.text.Strings.concatenated;
import static dev.roundhouse.spark.offload.text.Strings.joined;
import static dev.roundhouse.spark.offload.text.Strings.mapped;
import static dev.roundhouse.spark.offload.text.Strings.repaired;
import static dev.roundhouse.spark.offload.text.Strings.rewritten;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.StructsToJson;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** JSON is put together as text, since Trino's own sorts keys, and has no names for a struct's fields. */
final class JsonWriting {
    static final Family FAMILY = new Family("Writing JSON")
            .function(StructsToJson.class, "`to_json`", JsonWriting::toJson)
            .limits("Options. Timestamps, intervals and bytes. Keys other than text and integers. Gives up as the cast"
                    + " from `DOUBLE` to `STRING` does.");

    private JsonWriting() {}

    private static Sql toJson(StructsToJson node, Scope scope) {
        if (node.options().nonEmpty() || !scope.settings().jsonGeneratorIgnoreNullFields()) {
            throw Untranslatable.function("to_json", "options");
        }
        return written(scope.of(node.child()), node.child().dataType(), scope);
    }

    /** Null for null. */
    private static Sql written(Sql value, DataType type, Scope scope) {
        if (type instanceof ArrayType array) {
            return listed("[", mapped(value, item -> orNull(item, array.elementType(), scope), scope), "]", scope);
        } else if (type instanceof MapType map) {
            return listed("{", members(value, map, scope), "}", scope);
        } else if (type instanceof StructType struct) {
            return scope.let(value, row -> when(row.isNotNull(), listed("{", members(row, struct, scope), "}", scope)));
        } else if (type instanceof StringType || type instanceof DateType) {
            return quoted(printed(value, type, scope), scope);
        } else if (value.isFloating()) {
            return rewritten(printed(value, type, scope), "NaN|-?Infinity", text("\"$0\""));
        } else if (type instanceof NumericType || type instanceof BooleanType || type instanceof NullType) {
            return printed(value, type, scope);
        }
        throw Untranslatable.function("to_json", "a timestamp, an interval or bytes");
    }

    private static Sql members(Sql value, MapType map, Scope scope) {
        if (!(map.keyType() instanceof StringType || map.keyType() instanceof IntegralType)) {
            throw Untranslatable.function("to_json", "keys other than text and integers");
        }
        Type entry = new Type.RowOf(List.of(Types.of(map.keyType()), Types.of(map.valueType())));
        return mapped(
                call("map_entries", new Type.ArrayOf(entry), value),
                pair -> joined(
                        array(
                                VARCHAR,
                                List.of(
                                        quoted(printed(pair.field(0), map.keyType(), scope), scope),
                                        orNull(pair.field(1), map.valueType(), scope))),
                        text(":")),
                scope);
    }

    /** A field that is null makes a null, which the join leaves out. */
    private static Sql members(Sql row, StructType struct, Scope scope) {
        List<Sql> members = new ArrayList<>();
        for (StructField field : struct.fields()) {
            if (field.getExistenceDefaultValue().isDefined()) {
                throw Untranslatable.function("to_json", "a field that has a default");
            }
            String name = new String(JsonStringEncoder.getInstance().quoteAsString(field.name()));
            Sql value = written(row.field(members.size()), field.dataType(), scope);
            members.add(concatenated(List.of(text('"' + name + "\":"), value), scope));
        }
        return array(VARCHAR, members);
    }

    private static Sql orNull(Sql value, DataType type, Scope scope) {
        return coalesce(written(value, type, scope), text("null"));
    }

    private static Sql listed(String opening, Sql items, String closing, Scope scope) {
        return concatenated(List.of(text(opening), joined(items, text(",")), text(closing)), scope);
    }

    /** Trino would also escape characters beyond U+FFFF, so it is only given those that need it. */
    private static Sql quoted(Sql value, Scope scope) {
        Sql escaped = rewritten(repaired(value), "([\\x00-\\x1f\"\\\\])", scope.lambda(Strings.TEXTS, groups -> {
            Sql json = call("json_format", VARCHAR, groups.element(integer(1)).cast(Type.JSON));
            return captured(json, "\"(.+)\"");
        }));
        return concatenated(List.of(text("\""), escaped, text("\"")), scope);
    }
}
