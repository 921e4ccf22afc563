package dev.roundhouse.spark.offload.client;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Types;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/**
 * One reply of Trino's client protocol, to a client that has the capability PARAMETRIC_DATETIME.
 *
 * @param document all but the data
 */
public record TrinoReply(JsonNode document, List<InternalRow> rows) {
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    /** Also fails if the columns are not of the types that the translation meant. */
    public static TrinoReply read(byte[] body, StructType schema) throws IOException {
        ObjectNode document = JSON.createObjectNode();
        List<InternalRow> rows = new ArrayList<>();
        try (JsonParser json = JSON.createParser(body)) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                if (json.nextToken() == JsonToken.START_ARRAY && field.equals("data")) {
                    while (json.nextToken() != JsonToken.END_ARRAY) {
                        rows.add(Values.row(json, schema));
                    }
                } else {
                    document.set(field, JSON.readTree(json));
                    if (field.equals("columns")) {
                        check(document.path(field), schema);
                    }
                }
            }
        }
        return new TrinoReply(document, rows);
    }

    public Optional<URI> next() {
        return Optional.ofNullable(document.path("nextUri").textValue()).map(URI::create);
    }

    /** The message, if the query has failed. */
    public Optional<String> error() {
        return Optional.ofNullable(document.get("error"))
                .filter(JsonNode::isObject)
                .map(error -> error.path("message").asText());
    }

    private static void check(JsonNode columns, StructType schema) throws IOException {
        List<Type> found = new ArrayList<>();
        columns.forEach(column -> found.add(type(column.path("typeSignature"))));
        Type expected = Wire.of(Types.of(schema));
        if (!new Type.RowOf(found).equals(expected)) {
            throw new IOException("Trino gave " + new Type.RowOf(found).sql() + " in place of " + expected.sql());
        }
    }

    private static Type type(JsonNode signature) {
        List<Type> parts = new ArrayList<>();
        List<Integer> sizes = new ArrayList<>();
        for (JsonNode argument : signature.path("arguments")) {
            JsonNode value = argument.path("value");
            if (value.isNumber()) {
                sizes.add(value.intValue());
            } else {
                parts.add(type(value.has("typeSignature") ? value.path("typeSignature") : value));
            }
        }
        String name = signature.path("rawType").asText();
        return switch (name) {
            case "array" -> new Type.ArrayOf(parts.get(0));
            case "row" -> new Type.RowOf(parts);
            case "decimal" -> new Type.Decimal(sizes.get(0), sizes.get(1));
            default ->
                new Type.Simple(sizes.isEmpty() ? name : name.replace("timestamp", "timestamp(" + sizes.get(0) + ")"));
        };
    }
}
