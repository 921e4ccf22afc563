package dev.roundhouse.spark.offload.client;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.AbstractIterator;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Types;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One reply of Trino's client protocol, to a client that has the capability PARAMETRIC_DATETIME. */
public final class TrinoReply {
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private static final int NO_DATA = -1;

    private final ObjectNode document = JSON.createObjectNode();
    private final byte[] body;
    private final StructType schema;
    private int dataStart = NO_DATA;

    private TrinoReply(byte[] body, StructType schema) {
        this.body = body;
        this.schema = schema;
    }

    /** Also fails if the columns are not of the types that the translation meant. */
    public static TrinoReply read(byte[] body, StructType schema) throws IOException {
        TrinoReply reply = new TrinoReply(body, schema);
        try (JsonParser json = JSON.createParser(body)) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                if (json.nextToken() == JsonToken.START_ARRAY && field.equals("data")) {
                    reply.dataStart =
                            Math.toIntExact(json.currentTokenLocation().getByteOffset());
                    json.skipChildren();
                } else {
                    reply.document.set(field, JSON.readTree(json));
                }
            }
        }
        // Anything else would pass for the end of an empty result.
        if (!reply.document.has("stats") || reply.document.hasNonNull("data")) {
            throw new IOException("Trino's reply is not a page of inline rows");
        }
        if (reply.error().isEmpty()
                && (reply.dataStart != NO_DATA || reply.next().isEmpty())) {
            check(reply.document.path("columns"), schema);
        }
        return reply;
    }

    /** All but the data. */
    public JsonNode document() {
        return document;
    }

    /** Decodes them one by one, since a page's rows as objects can take a hundred times its size. */
    public Iterator<InternalRow> rows() throws IOException {
        if (dataStart == NO_DATA) {
            return Collections.emptyIterator();
        }
        JsonParser json = JSON.createParser(body, dataStart, body.length - dataStart);
        json.nextToken();
        return new AbstractIterator<>() {
            @Override
            protected @Nullable InternalRow computeNext() {
                try {
                    if (json.nextToken() != JsonToken.END_ARRAY) {
                        return Values.row(json, schema);
                    }
                    json.close();
                    return endOfData();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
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
