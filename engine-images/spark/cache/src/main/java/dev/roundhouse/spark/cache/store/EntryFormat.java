package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_SUPPORTED;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.roundhouse.spark.cache.model.CacheException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.hadoop.fs.Path;

/** An entry is two lines of JSON: the format and a digest of the second line, then the content. */
final class EntryFormat {
    static final int FORMAT = 1;
    static final int MAX_BYTES = 256 << 20;

    // What can be written must be readable, and the length of the whole is limited already.
    static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MAX_BYTES)
                            .maxNameLength(MAX_BYTES)
                            .build())
                    .build())
            .build();

    private EntryFormat() {}

    static byte[] json(Object content) {
        try {
            return JSON.writeValueAsBytes(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String digest(byte[] bytes) {
        return Hashing.sha256().hashBytes(bytes).toString();
    }

    static byte[] encode(Object content) {
        byte[] body = json(content);
        String header = "{\"format\":" + FORMAT + ",\"sha256\":\"" + digest(body) + "\"}\n";
        if (body.length > MAX_BYTES - header.length()) {
            throw new CacheException(
                    INVALID,
                    "A cache's definition and list of files may take " + (MAX_BYTES >> 20)
                            + " MiB. Use fewer partitions or buckets.");
        }
        return Bytes.concat(header.getBytes(UTF_8), body);
    }

    static <T> T decode(Path file, byte[] entry, Class<T> type) {
        try {
            int bodyStart = Bytes.indexOf(entry, (byte) '\n') + 1;
            JsonNode header = JSON.readTree(entry, 0, bodyStart);
            int format = header.path("format").asInt();
            if (format > FORMAT) {
                throw new CacheException(
                        NOT_SUPPORTED,
                        "%s has format %d, and this release reads up to format %d. Use a later release."
                                .formatted(file, format, FORMAT));
            }
            byte[] body = Arrays.copyOfRange(entry, bodyStart, entry.length);
            if (format < 1 || !digest(body).equals(header.path("sha256").asText())) {
                throw damaged(file, "it does not match its digest");
            }
            return JSON.readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .readValue(body);
        } catch (IOException e) {
            // The parser's message would quote the content.
            throw damaged(file, "it is not the JSON of an entry");
        }
    }

    private static CacheException damaged(Path file, String reason) {
        return new CacheException(
                UNAVAILABLE, file + " is damaged: " + reason + ". Delete it to go back to the entry before it.");
    }
}
