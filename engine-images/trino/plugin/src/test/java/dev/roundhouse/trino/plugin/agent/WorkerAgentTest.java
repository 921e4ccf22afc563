package dev.roundhouse.trino.plugin.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.activity.WorkerCall;
import dev.roundhouse.trino.plugin.activity.WorkerCall.WorkerOrder;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A worker in its preStop hook, with a Trino and a coordinator that fail on demand. */
class WorkerAgentTest {
    private static final SharedSecret SECRET = new SharedSecret("the-shared-secret-of-this-test");

    private volatile Optional<String> state = Optional.of("\"ACTIVE\"");
    private volatile Optional<WorkerOrder> order = Optional.empty();
    private Instant now = Instant.EPOCH;
    private HttpServer trino;
    private HttpServer coordinator;
    private Path inUse;
    private WorkerAgent agent;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        trino = listen();
        trino.createContext("/v1/info", exchange -> reply(exchange, text(Optional.of("{\"starting\":false}"))));
        trino.createContext("/v1/status", exchange -> reply(exchange, text(Optional.of("{\"nodeId\":\"worker\"}"))));
        trino.createContext("/v1/info/state", exchange -> {
            if (exchange.getRequestMethod().equals("PUT")) {
                state = Optional.of(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            }
            reply(exchange, text(state));
        });
        coordinator = listen();
        coordinator.createContext(WorkerCall.PATH, exchange -> reply(exchange, order.map(SECRET.channel()::seal)));

        URI uri = URI.create("http://127.0.0.1:" + coordinator.getAddress().getPort());
        agent = new WorkerAgent(trino.getAddress().getPort(), uri, folder, SECRET, () -> now);
        inUse = folder.resolve(TrinoWiring.IN_USE_FILE);
        Files.createFile(folder.resolve(TrinoWiring.STOP_REQUESTED_FILE));
    }

    @AfterEach
    void stop() {
        trino.stop(0);
        coordinator.stop(0);
    }

    @Test
    void goesAtOnceIfItNeverHadACoordinator() {
        coordinator.stop(0);
        assertThatIOException().isThrownBy(agent::step);
        assertThat(inUse).doesNotExist();
    }

    @Test
    void givesAFailingCoordinatorAMinuteFromItsFirstFailure() {
        now = now.plusSeconds(600);
        assertGoesAfterAMinute();
    }

    @Test
    void givesACoordinatorThatVanishesAMinute() throws Exception {
        obey(true, false);
        coordinator.stop(0);
        assertGoesAfterAMinute();
    }

    @Test
    void givesItsOwnFailingTrinoAMinute() throws Exception {
        obey(true, false);
        state = Optional.empty();
        assertGoesAfterAMinute();
    }

    @Test
    void staysDrainedOnceItsHookHasReturned() throws Exception {
        obey(true, false);
        assertThat(inUse).exists();
        obey(true, true);
        assertThat(inUse).doesNotExist();
        obey(false, false);
        assertThat(state).contains("\"DRAINING\"");
    }

    private void obey(boolean drain, boolean mayStop) throws IOException, InterruptedException {
        order = Optional.of(new WorkerOrder(drain, mayStop));
        agent.step();
    }

    private void assertGoesAfterAMinute() {
        assertThatIOException().isThrownBy(agent::step);
        now = now.plusSeconds(59);
        assertThatIOException().isThrownBy(agent::step);
        assertThat(inUse).exists();
        now = now.plusSeconds(2);
        assertThatIOException().isThrownBy(agent::step);
        assertThat(inUse).doesNotExist();
    }

    private static HttpServer listen() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
        return server;
    }

    private static Optional<byte[]> text(Optional<String> text) {
        return text.map(found -> found.getBytes(UTF_8));
    }

    private static void reply(HttpExchange exchange, Optional<byte[]> body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(body.isPresent() ? 200 : 503, 0);
            exchange.getResponseBody().write(body.orElse(new byte[0]));
        }
    }
}
