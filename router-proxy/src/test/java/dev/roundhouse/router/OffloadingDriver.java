package dev.roundhouse.router;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.OffloadOrder;
import dev.roundhouse.api.live.OffloadRequest;
import dev.roundhouse.api.live.OffloadRequest.Action;
import dev.roundhouse.api.live.OffloadRequest.Reply;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A driver's side of one offloaded statement, which can also ask what no real driver would. */
record OffloadingDriver(LiveChannel channel, OffloadOrder order) {
    static final String QUERY_ID = "20260101_000000_00001_spark";

    record Answer(Reply kind, String text) {
        JsonObject page() {
            assertThat(kind).as(text).isEqualTo(Reply.PAGE);
            return new JsonObject(text);
        }

        String next() {
            String uri = page().getString("nextUri");
            return uri == null ? null : URI.create(uri).getPath();
        }
    }

    Answer ask(RouterProcess router, Action action, String text) throws IOException, GeneralSecurityException {
        OffloadRequest request = request(action, text);
        Wire.Reply reply = post(router, channel.seal(request));
        assertThat(reply.status()).as(reply.head()).isEqualTo(200);
        byte[] content = channel.openReply(reply.body(), request.nonce());
        return new Answer(Reply.of(content[0]), new String(content, 1, content.length - 1, UTF_8));
    }

    OffloadRequest request(Action action, String text) {
        return new OffloadRequest(UUID.randomUUID().toString(), action, order.ticket(), QUERY_ID, text);
    }

    Wire.Reply post(RouterProcess router, byte[] message) throws IOException {
        return Wire.send(router.livePort(), "POST " + OffloadOrder.PATH_START + order.backend(), message);
    }

    List<String> column(RouterProcess router, String sql) throws IOException, GeneralSecurityException {
        return finish(router, ask(router, Action.SUBMIT, sql));
    }

    /** The first column from this answer on, and then Trino's error, if there is one. */
    List<String> finish(RouterProcess router, Answer from) throws IOException, GeneralSecurityException {
        List<String> values = new ArrayList<>();
        for (Answer answer = from; ; answer = ask(router, Action.POLL, answer.next())) {
            JsonObject page = answer.page();
            page.getJsonArray("data", new JsonArray())
                    .forEach(row -> values.add(String.valueOf(((JsonArray) row).getValue(0))));
            if (page.containsKey("error")) {
                values.add(page.getJsonObject("error").getString("message"));
            }
            if (!page.containsKey("nextUri")) {
                return values;
            }
        }
    }
}
