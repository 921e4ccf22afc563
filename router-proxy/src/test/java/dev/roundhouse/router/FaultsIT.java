package dev.roundhouse.router;

import static dev.roundhouse.router.RouterProcess.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a backend receives, and what a client sees when one misbehaves. */
class FaultsIT {
    private static final String ANA = "X-Trino-User: ana";
    private static final String POLL = "/cluster/a/v1/statement/executing/id/the-slug/1";

    private final Vertx vertx = Vertx.vertx();
    private final StubCoordinator first = new StubCoordinator(vertx, "a");
    private final StubCoordinator second = new StubCoordinator(vertx, "b");
    private RouterProcess router;
    private int port;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        router = RouterProcess.alone(Files.writeString(
                folder.resolve("router.yaml"), Manifests.withSpec("""
                groups:
                  - {name: main, maxQueued: 0, fallback: [spare], external: [{name: a, url: "%s"}]}
                  - {name: spare, external: [{name: b, url: "%s"}]}
                rules: [{name: ana, match: {users: [ana]}, route: main}]
                """.formatted(first.url(), second.url()))));
        port = router.port();
    }

    @AfterEach
    void stop() throws IOException {
        router.close();
        vertx.close().await();
        assertThat(router.log()).doesNotContain("the-slug", "ERROR", "\tat ");
    }

    @Test
    void aSubmissionThatIsNotTakenGoesToTheNextOutsideATransaction() throws IOException {
        String transaction = "X-Trino-Transaction-Id: a." + new UUID(1, 2);
        for (int status : List.of(502, 503, 504)) {
            first.answer(request -> request.response().setStatusCode(status).end("busy"));
            assertThat(Wire.submit(port, "SELECT 1", ANA).text()).isEqualTo("b");
            assertThat(Wire.submit(port, "SELECT 1", ANA, transaction).status()).isEqualTo(status);
        }
        first.answer(request -> request.response().setStatusCode(500).end());
        assertThat(Wire.submit(port, "SELECT 1", ANA).status()).isEqualTo(500);
        first.answer(request -> request.connection().close());
        assertThat(Wire.submit(port, "SELECT 1", ANA).text()).isEqualTo("b");
        assertThat(Wire.send(port, "GET " + POLL).status()).isEqualTo(502);

        first.stop();
        assertThat(Wire.submit(port, "SELECT 1", ANA).text()).isEqualTo("b");
        assertThat(Wire.submit(port, "SELECT 1", ANA, transaction).status()).isEqualTo(502);
        assertThat(Wire.send(port, "GET " + POLL).status()).isEqualTo(502);
        second.stop();
        assertThat(Wire.submit(port, "SELECT 1", ANA).text()).contains("Group main has no ready cluster");
    }

    @Test
    void anUnhealthyClusterGetsPollsButNoQueries() throws IOException {
        first.starting(true);
        await().atMost(PATIENCE)
                .until(() -> Wire.submit(port, "SELECT 1", ANA).text().equals("b"));
        assertThat(Wire.send(port, "GET " + POLL).text()).isEqualTo("a");
        first.starting(false);
        await().atMost(PATIENCE)
                .until(() -> Wire.submit(port, "SELECT 1", ANA).text().equals("a"));
    }

    @Test
    void onlyEndToEndHeadersAndListedPathsPass() throws IOException {
        for (String request : List.of(
                "POST /cluster/a/v1/statement",
                "POST " + POLL,
                "GET /v1/query",
                "PUT /v1/info/state",
                "GET /v1/statement",
                "POST /v1/statement/../task",
                "POST /v1/statement;a",
                "GET /cluster/a/v1/statement/queued/../../query",
                "GET /cluster/a/v1/spooled/ack/%2e%2e%2fquery",
                "GET " + first.url() + POLL,
                "GET /ready")) {
            assertThat(Wire.send(port, request, ANA).status()).as(request).isEqualTo(404);
        }
        assertThat(Wire.send(port, "GET " + POLL.replace("/a/", "/unknown/")).status())
                .isEqualTo(503);
        assertThat(Wire.submit(port, "SELECT 1", ANA, "Host: a b").status()).isEqualTo(400);
        assertThat(Wire.submit(port, "SELECT 1", ANA, "Connection: X-Trino-User")
                        .text())
                .contains("names no user");
        assertThat(first.requests()).isEmpty();

        first.answer(request -> request.response()
                .putHeader("X-Roundhouse-Note", "x")
                .putHeader("Keep-Alive", "x")
                .putHeader("X-Trino-Set-Session", List.<String>of("a=1", "b=2"))
                .end(request.headers().entries().stream()
                        .filter(header -> !header.getKey().matches("(?i)content-(length|type)"))
                        .map(header -> header.getKey() + ": " + header.getValue())
                        .collect(joining("\n"))));
        for (String request : List.of("POST /v1/statement", "GET " + POLL + "?a=b")) {
            Wire.Reply reply = Wire.send(
                    port,
                    request,
                    ANA,
                    "Host: router:8080",
                    "X-Trino-Session: a=1",
                    "X-Trino-Session: b=2",
                    "Connection: x-private",
                    "X-Private: x",
                    "TE: trailers",
                    "Proxy-Authorization: x",
                    "Forwarded: for=x",
                    "x-forwarded-for: x",
                    "X-Forwarded-Port: 1",
                    "X-Proxied-Https: on",
                    "x-trino-internal-bearer: x",
                    "X-ROUNDHOUSE-User: x");
            assertThat(reply.text().lines())
                    .containsExactlyInAnyOrder(
                            ANA,
                            "X-Trino-Session: a=1",
                            "X-Trino-Session: b=2",
                            "host: 127.0.0.1:" + first.port(),
                            "X-Forwarded-Host: router:8080",
                            "X-Forwarded-Proto: http",
                            "X-Forwarded-For: 127.0.0.1",
                            "X-Forwarded-Prefix: /cluster/a");
            assertThat(reply.head())
                    .contains("Session: a=1", "Session: b=2")
                    .doesNotContain("Roundhouse", "Keep-Alive");
        }
        assertThat(first.requests()).containsExactly("POST /v1/statement", "GET /v1/statement/executing/id/the-slug/1");
    }

    /** Real spooling is in SpoolingIT. A stub gives the redirect to a store, which the router must pass on. */
    @Test
    void passesSpooledSegmentsTheirRedirectsAndAcknowledgements() throws IOException {
        byte[] segment = new byte[16 << 20];
        new Random(2).nextBytes(segment);
        first.answer(request -> request.response()
                .putHeader("X-Key", request.getHeader("X-Amz-Server-Side-Encryption-Customer-Key"))
                .end(Buffer.buffer(segment)));
        Wire.Reply download = Wire.send(
                port, "GET /cluster/a/v1/spooled/download/a-B_c==", "X-Amz-Server-Side-Encryption-Customer-Key: k");
        assertThat(Arrays.mismatch(download.body(), segment)).isEqualTo(-1);
        assertThat(download.header("X-Key")).isEqualTo("k");

        first.answer(request -> request.response()
                .setStatusCode(303)
                .putHeader("Location", "http://store.test/s")
                .end());
        assertThat(Wire.send(port, "GET /cluster/a/v1/spooled/download/x").header("Location"))
                .isEqualTo("http://store.test/s");
        Wire.send(port, "GET /cluster/a/v1/spooled/ack/x");
        assertThat(first.requests()).endsWith("GET /v1/spooled/download/x", "GET /v1/spooled/ack/x");
    }

    @Test
    void aBodyThatIsCutShortDoesNotLookComplete() {
        first.answer(request -> request.response()
                .setChunked(true)
                .write("part")
                .onSuccess(_ -> request.connection().close()));
        try (HttpClient client = HttpClient.newHttpClient()) {
            assertThatThrownBy(() -> client.send(poll(), HttpResponse.BodyHandlers.ofString()))
                    .isInstanceOf(IOException.class);
        }
    }

    @Test
    void aSlowReaderHoldsBackTheClusterAndLeavingReleasesIt() throws IOException {
        AtomicLong written = new AtomicLong();
        AtomicBoolean released = new AtomicBoolean();
        first.answer(request ->
                writeEndlessly(request.response().setChunked(true).closeHandler(_ -> released.set(true)), written));
        try (Socket reader = Wire.open(port, List.of("GET " + POLL + " HTTP/1.1", "Host: router"))) {
            reader.getInputStream().skipNBytes(1 << 20);
            AtomicLong before = new AtomicLong();
            await().atMost(PATIENCE)
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> before.getAndSet(written.get()) == written.get());
            assertThat(written.get()).isLessThan(64 << 20);
            reader.getInputStream().skipNBytes(300 << 20);
        }
        await().atMost(PATIENCE).untilTrue(released);
    }

    @Test
    void largeStatementsAreBoundedEachAndTogether() throws Exception {
        try (HttpClient client = HttpClient.newHttpClient()) {
            HttpRequest ofUnknownLength = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + port + "/v1/statement"))
                    .version(HttpClient.Version.HTTP_1_1)
                    .header("X-Trino-User", "ana")
                    .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[5 << 20])))
                    .build();
            assertThat(client.send(ofUnknownLength, HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("QUERY_TEXT_TOO_LARGE");
        }
        List<Socket> stalled = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            stalled.add(Wire.open(
                    port, List.of("POST /v1/statement HTTP/1.1", "Host: router", ANA, "Content-Length: " + (4 << 20))));
            stalled.getLast().getOutputStream().write(new byte[(4 << 20) - 1]);
        }
        String large = "x".repeat(4 << 20);
        await().atMost(PATIENCE).until(() -> Wire.submit(port, large, ANA).status() == 503);
        assertThat(Wire.submit(port, "SELECT 1", ANA).text()).isEqualTo("a");
        for (Socket socket : stalled) {
            socket.setSoLinger(true, 0);
            socket.close();
        }
        await().atMost(PATIENCE)
                .until(() -> Wire.submit(port, large, ANA).text().equals("a"));
    }

    @Test
    void finishesWhatItIsStreamingBeforeItExits() throws Exception {
        AtomicReference<HttpServerResponse> held = new AtomicReference<>();
        first.answer(request -> {
            held.set(request.response().setChunked(true));
            held.get().write("before ");
        });
        try (HttpClient client = HttpClient.newHttpClient();
                InputStream body = client.send(poll(), HttpResponse.BodyHandlers.ofInputStream())
                        .body()) {
            router.process().destroy();
            await().atMost(PATIENCE)
                    .untilAsserted(() ->
                            assertThatThrownBy(() -> Wire.send(port, "GET /")).isInstanceOf(ConnectException.class));
            held.get().end("after");
            assertThat(body.readAllBytes()).asString(UTF_8).isEqualTo("before after");
            assertThat(router.process().waitFor(Duration.ofSeconds(30))).isTrue();
        }
    }

    private HttpRequest poll() {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + POLL))
                .build();
    }

    private static void writeEndlessly(HttpServerResponse response, AtomicLong written) {
        Buffer chunk = Buffer.buffer(new byte[64 << 10]);
        response.write(chunk).onSuccess(_ -> {
            written.addAndGet(chunk.length());
            Vertx.currentContext().runOnContext(_ -> writeEndlessly(response, written));
        });
    }
}
