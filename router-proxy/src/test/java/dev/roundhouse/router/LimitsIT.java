package dev.roundhouse.router;

import static dev.roundhouse.router.RouterProcess.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpVersion;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clients that are slow, many or large, and how they are sent away. The router has a heap of 128 MiB. */
class LimitsIT {
    private static final String ANA = "X-Trino-User: ana";

    private final Vertx vertx = Vertx.vertx();
    private final StubCoordinator cluster = new StubCoordinator(vertx, "a");
    private final List<Socket> sockets = new ArrayList<>();
    private RouterProcess router;
    private int port;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        router = RouterProcess.alone(
                Files.writeString(folder.resolve("router.yaml"), Manifests.withSpec("""
                groups:
                  - {name: main, external: [{name: a, url: "%1$s"}]}
                  - {name: capped, maxRunning: 1, external: [{name: b, url: "%1$s"}]}
                rules:
                  - {name: waits, match: {users: [wes]}, route: nowhere}
                  - {name: capped, match: {users: [cat]}, route: capped}
                  - {name: all, route: main}
                """.formatted(cluster.url()))));
        port = router.port();
    }

    @AfterEach
    void stop() throws IOException {
        closeSockets();
        router.close();
        vertx.close().await();
        assertThat(router.log()).doesNotContain("ERROR", "OutOfMemory", "\tat ");
    }

    @Test
    void slowHeadersAndBodiesMeetADeadline() throws IOException {
        Socket silent = open("");
        Socket firstHead = open("GET /v1/info HTTP/1.1\r\nHost: rou");
        Socket laterHead = open("GET /v1/info HTTP/1.1\r\nHost: router\r\n\r\n");
        Socket idle = open("GET /v1/info HTTP/1.1\r\nHost: router\r\n\r\n");
        Socket body =
                open("POST /v1/statement HTTP/1.1\r\nHost: router\r\n" + ANA + "\r\nContent-Length: 9\r\n\r\nSELECT");
        assertThat(laterHead.getInputStream().read()).isPositive();
        laterHead.getOutputStream().write("GET /v1".getBytes(UTF_8));

        assertThat(rest(silent)).isEmpty();
        assertThat(rest(firstHead)).contains(" 408 ", "headers did not arrive");
        assertThat(rest(laterHead)).contains(" 408 ", "headers did not arrive");
        assertThat(rest(body)).contains(" 408 ", "body did not arrive");
        idle.getOutputStream().write("GET /x HTTP/1.0\r\nHost: router\r\n\r\n".getBytes(UTF_8));
        assertThat(rest(idle)).contains(" 200 ", " 404 ");
    }

    @Test
    void headersAreBoundedEachAndTogether() throws IOException {
        assertThat(rest(open("GET / HTTP/1.1\r\nA: " + "x".repeat((2 << 20) + 1))))
                .contains(" 431 ");
        assertThat(rest(open("GET / HTTP/1.1\r\n" + "a:b\r\n".repeat(200_000)))).contains(" 503 ", "large headers");
        String large = "X-Trino-Client-Info: " + "x".repeat(2_000_000);
        for (int i = 0; i < 80; i++) {
            open("POST /v1/statement HTTP/1.1\r\n" + large);
        }
        assertThat(Wire.submit(port, "SELECT 1", ANA).text()).isEqualTo("a");
        closeSockets();
        awaitRoomForLargeHeaders();
    }

    @Test
    void requestsThatAreGivenUpReturnTheirMemory() throws IOException {
        String waiting = URI.create(Wire.submit(port, "SELECT 1", "X-Trino-User: wes")
                        .json()
                        .getString("nextUri"))
                .getPath();
        String large = "x".repeat(1_000_000);
        HttpClientAgent http2 = http2();
        for (int i = 0; i < 20; i++) {
            open("POST /v1/statement HTTP/1.1\r\nHost: router\r\nContent-Length: 1\r\nA: " + large + "\r\n\r\n")
                    .close();
            open("GET " + waiting + " HTTP/1.1\r\nHost: router\r\nA: " + large + "\r\n\r\n")
                    .close();
            awaitRoomForLargeHeaders();
        }
        for (int i = 0; i < 20; i++) {
            HttpClientRequest request = http2.request(HttpMethod.POST, port, "127.0.0.1", "/v1/statement")
                    .await();
            request.exceptionHandler(_ -> {})
                    .putHeader("a", large)
                    .setChunked(true)
                    .write(large)
                    .await();
            request.reset().await();
            HttpClientRequest poll =
                    http2.request(HttpMethod.GET, port, "127.0.0.1", waiting).await();
            poll.exceptionHandler(_ -> {}).putHeader("a", large).end().await();
            poll.reset().await();
        }
        awaitRoomForLargeHeaders();
        assertThat(Wire.submit(port, "x".repeat(4 << 20), ANA).text()).isEqualTo("a");
    }

    @Test
    void connectionsAreBounded() throws IOException {
        for (int i = 0; i < 4096; i++) {
            open("");
        }
        await().atMost(PATIENCE)
                .until(() -> Wire.submit(port, "SELECT 1", ANA).text().contains("limit of 4096 connections"));
        closeSockets();
        await().atMost(PATIENCE).until(() -> Wire.submit(port, "SELECT 1", ANA).text(), "a"::equals);
    }

    @Test
    void waitingStatementsAreBoundedInBytes() throws IOException {
        String large = "x".repeat(4_000_000);
        for (int i = 0; i < 3; i++) {
            assertThat(Wire.submit(port, large, "X-Trino-User: wes").text()).contains("QUEUED");
        }
        assertThat(Wire.submit(port, large, "X-Trino-User: wes").text()).contains("QUERY_QUEUE_FULL", "12 MiB");
    }

    @Test
    void strangersTakeNoRoomFromStatements() throws IOException {
        for (int i = 0; i < 80; i++) {
            Socket stalled = open("POST /v1/statement HTTP/1.1\r\nHost: router\r\nContent-Length: 99999\r\n\r\n"
                    + "x".repeat(64 << 10));
            assertThat(stalled.getInputStream().read())
                    .as("refused before its body is whole")
                    .isPositive();
        }
        assertThat(Wire.submit(port, "SELECT 1", ANA).text()).isEqualTo("a");
    }

    @Test
    void aCapThatCannotBeEnforcedIsLoggedAndHoldsNothingBack() throws IOException {
        router.awaitLog("Cluster b gives no load figures: its /v1/query answers with status 403");
        for (int i = 0; i < 3; i++) {
            assertThat(Wire.submit(port, "SELECT 1", "X-Trino-User: cat").text())
                    .isEqualTo("a");
        }
    }

    @Test
    void afterSigtermOpenConnectionsAreAnsweredAndToldToGo() throws Exception {
        Socket kept = open("HEAD /v1/statement HTTP/1.1\r\nHost: router\r\n\r\n");
        HttpClientAgent http2 = http2();
        HttpClientRequest request = http2.request(HttpMethod.POST, port, "127.0.0.1", "/v1/statement")
                .await();
        AtomicBoolean toldToGo = new AtomicBoolean();
        request.connection().goAwayHandler(_ -> toldToGo.set(true));
        router.process().destroy();
        router.awaitLog("Stopping");

        kept.getOutputStream()
                .write(("POST /v1/statement HTTP/1.1\r\nHost: router\r\n" + ANA + "\r\nContent-Length: 1\r\n\r\nx")
                        .getBytes(UTF_8));
        assertThat(request.putHeader("X-Trino-User", "ana").send("x").await().statusCode())
                .isEqualTo(200);
        await().atMost(PATIENCE).untilTrue(toldToGo);
        assertThat(rest(kept)).contains("connection: close").endsWith("\r\n\r\na");
    }

    private void awaitRoomForLargeHeaders() {
        await().atMost(PATIENCE)
                .ignoreExceptions()
                .until(() -> Wire.send(port, "HEAD /v1/statement", "A: " + "x".repeat(2_000_000))
                                .status()
                        == 200);
    }

    private HttpClientAgent http2() {
        return vertx.createHttpClient(
                new HttpClientOptions().setProtocolVersion(HttpVersion.HTTP_2).setHttp2ClearTextUpgrade(false));
    }

    private Socket open(String text) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        sockets.add(socket);
        socket.setSoTimeout((int) PATIENCE.toMillis());
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    private static String rest(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }

    private void closeSockets() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
