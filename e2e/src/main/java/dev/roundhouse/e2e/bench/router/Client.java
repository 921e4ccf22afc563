package dev.roundhouse.e2e.bench.router;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;

/** Follows the client protocol once, to find the URLs that the loads repeat. */
final class Client implements AutoCloseable {
    static final Map<String, String> HEADERS = Map.of(
            "User-Agent", "Trino JDBC Driver/483",
            "X-Trino-User", "ana-1",
            "X-Trino-Original-User", "ana-1");
    static final Map<String, String> SESSION_HEADERS = Map.of(
            "Content-Type", "text/plain; charset=utf-8",
            "X-Trino-Source", "trino-jdbc",
            "X-Trino-Catalog", "lake",
            "X-Trino-Schema", "sales",
            "X-Trino-Time-Zone", "UTC",
            "X-Trino-Language", "en-US",
            "X-Trino-Transaction-Id", "NONE",
            "X-Trino-Client-Capabilities", "PATH,PARAMETRIC_DATETIME,SESSION_AUTHORIZATION");

    record Query(URI poll, String pollReply, URI page) {}

    private final URI origin;
    private final ObjectMapper json = new ObjectMapper();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Client(URI origin) {
        this.origin = origin;
    }

    Query submit() throws IOException, InterruptedException {
        URI queued = next(statement("SELECT count(*) FROM orders"), "QUEUED");
        URI poll = next(json.readTree(send(HttpRequest.newBuilder(queued))), "PLANNING");
        String reply = send(HttpRequest.newBuilder(poll));
        return new Query(poll, reply, next(json.readTree(reply), "RUNNING"));
    }

    JsonNode statement(String sql) throws IOException, InterruptedException {
        return json.readTree(post("/v1/statement", SESSION_HEADERS, sql));
    }

    String post(String path, Map<String, String> headers, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(origin.resolve(path)).POST(HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        return send(request);
    }

    /** Only the path counts, since the stub does not follow each proxy's way of naming the host and port. */
    private URI next(JsonNode reply, String state) {
        if (!reply.at("/stats/state").asText().equals(state)
                || !reply.path("id").asText().endsWith(Stub.ID_SUFFIX)) {
            throw new IllegalStateException("Expected the stub's " + state + " reply, and got " + reply);
        }
        return origin.resolve(URI.create(reply.required("nextUri").asText()).getRawPath());
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HEADERS.forEach(request::header);
        HttpResponse<String> response =
                http.send(request.timeout(Duration.ofSeconds(30)).build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IllegalStateException("Status " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
