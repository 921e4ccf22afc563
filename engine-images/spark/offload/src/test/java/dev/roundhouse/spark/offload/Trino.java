package dev.roundhouse.spark.offload;

import dev.roundhouse.spark.offload.client.Translation;
import dev.roundhouse.spark.offload.client.TrinoReply;
import dev.roundhouse.spark.offload.translate.Scope;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;

/** Runs translations on one Trino, in a session whose zone and language no translation may depend on. */
public record Trino(URI uri) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static final class Failure extends Exception {
        Failure(String message) {
            super(message);
        }

        public boolean gaveUp() {
            return getMessage().startsWith(Scope.GAVE_UP);
        }
    }

    public List<InternalRow> run(Translation translation) throws Failure {
        List<InternalRow> rows = new ArrayList<>();
        HttpRequest request = HttpRequest.newBuilder(uri.resolve("/v1/statement"))
                .header("X-Trino-User", "test")
                .header("X-Trino-Time-Zone", "Pacific/Chatham")
                .header("X-Trino-Language", "tr-TR")
                .header("X-Trino-Client-Capabilities", "PARAMETRIC_DATETIME")
                .POST(HttpRequest.BodyPublishers.ofString(translation.sql()))
                .build();
        try {
            while (true) {
                TrinoReply reply = TrinoReply.read(
                        HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray())
                                .body(),
                        translation.schema());
                if (reply.error().isPresent()) {
                    throw new Failure(reply.error().get());
                }
                reply.rows().forEachRemaining(rows::add);
                if (reply.next().isEmpty()) {
                    return rows;
                }
                request = HttpRequest.newBuilder(reply.next().get()).build();
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e + " for " + translation.sql(), e);
        }
    }
}
