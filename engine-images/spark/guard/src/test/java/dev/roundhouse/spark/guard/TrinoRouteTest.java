package dev.roundhouse.spark.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import com.sun.net.httpserver.HttpServer;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.OffloadOrder;
import dev.roundhouse.api.live.OffloadRequest;
import dev.roundhouse.api.live.OffloadRequest.Reply;
import dev.roundhouse.api.live.RouterIdentity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Faults that a real router can't be made to show. */
class TrinoRouteTest {
    private static final String SECRET = "secret";
    private static final LiveChannel CHANNEL = new LiveChannel(RouterIdentity.rulingKey(SECRET));
    private static final String NEXT = "http://router/cluster/adhoc-1/v1/statement/executing/q/slug/1";

    private final List<HttpServer> replicas = new ArrayList<>();

    @AfterEach
    void stop() {
        replicas.forEach(replica -> replica.stop(0));
    }

    @Test
    void takesOnlyAWholeAnswerToItsOwnRequest() throws Exception {
        TrinoRoute route = route(
                replica(request -> Arrays.copyOf(reply(request.nonce(), Reply.PAGE, "a page that is cut short"), 30)),
                replica(_ -> reply("of an earlier request", Reply.PAGE, "an old page")),
                replica(request -> reply(request.nonce(), Reply.PAGE, "the page")));
        assertThat(route.poll("id", NEXT)).asString(UTF_8).isEqualTo("the page");
    }

    @Test
    void asksAReplicaThatHasGoneLast() throws Exception {
        AtomicInteger asked = new AtomicInteger();
        TrinoRoute route = route(
                replica(_ -> {
                    asked.incrementAndGet();
                    throw new IllegalStateException("closes the connection");
                }),
                replica(request -> reply(request.nonce(), Reply.PAGE, "")));
        route.poll("id", NEXT);
        route.poll("id", NEXT);
        assertThat(asked).hasValue(1);
    }

    @Test
    void aSubmissionIsRefusedWithItsReasonAndNeverWaits() throws Exception {
        TrinoRoute unfit = route(replica(request -> reply(request.nonce(), Reply.UNFIT, "It filters rows.")));
        assertThatThrownBy(() -> unfit.submit("id", "SELECT 1"))
                .hasMessage("It filters rows.")
                .hasFieldOrPropertyWithValue("reason", OffloadRefusedException.Reason.UNFIT);

        AtomicInteger asked = new AtomicInteger();
        String namedTwice = replica(_ -> new byte[asked.incrementAndGet()]);
        TrinoRoute mute = route(namedTwice, namedTwice);
        assertThatThrownBy(() -> mute.submit("id", "SELECT 1"))
                .hasFieldOrPropertyWithValue("reason", OffloadRefusedException.Reason.UNAVAILABLE);
        assertThat(asked).hasValue(1);
    }

    @Test
    void aStrangersHeaderGivesNoRoute() {
        assertThat(new Routers("another secret").offloadFor(header())).isEmpty();
        assertThat(new Routers(SECRET).offloadFor("not base64!")).isEmpty();
    }

    private static TrinoRoute route(String... routers) {
        return new Routers(SECRET).offloadFor(header(routers)).orElseThrow();
    }

    private static String header(String... routers) {
        return new OffloadOrder(List.of(routers), "etl-1", "adhoc", null, Map.of(), "ticket").toHeader(CHANNEL);
    }

    private static byte[] reply(String nonce, Reply kind, String text) {
        LiveChannel.Sealer sealer = CHANNEL.reply(nonce);
        return Bytes.concat(sealer.next(new byte[] {kind.code()}), sealer.last(text.getBytes(UTF_8)));
    }

    private String replica(Function<OffloadRequest, byte[]> answer) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(OffloadOrder.PATH_START + "etl-1", exchange -> {
            try (exchange) {
                byte[] body =
                        answer.apply(CHANNEL.open(exchange.getRequestBody().readAllBytes(), OffloadRequest.class));
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body);
            } catch (GeneralSecurityException e) {
                throw new IOException(e);
            }
        });
        server.start();
        replicas.add(server);
        return "127.0.0.1:" + server.getAddress().getPort();
    }
}
