package dev.roundhouse.router.offload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.OffloadRequest.Reply;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerResponse;

/** The answer to one request of a driver. A page is sealed as it streams through, so it can have any size. */
record SealedReply(HttpServerResponse response, LiveChannel.Sealer sealer) {
    void say(Reply kind, String text) {
        if (!response.closed()) {
            response.end(begin(kind).appendBytes(sealer.last(text.getBytes(UTF_8))));
        }
    }

    void relay(HttpClientResponse page) {
        if (response.closed()) {
            page.exceptionHandler(_ -> {}).request().reset();
            return;
        }
        response.setChunked(true).drainHandler(_ -> page.resume()).closeHandler(_ -> {
            if (!response.ended()) {
                page.request().reset();
            }
        });
        response.write(begin(Reply.PAGE));
        page.exceptionHandler(_ -> response.reset())
                .endHandler(_ -> {
                    if (!response.closed()) {
                        response.end(Buffer.buffer(sealer.last(new byte[0])));
                    }
                })
                .handler(chunk -> write(page, sealer.next(chunk.getBytes())));
    }

    private void write(HttpClientResponse page, byte[] piece) {
        if (piece.length > 0 && !response.closed()) {
            response.write(Buffer.buffer(piece));
            if (response.writeQueueFull()) {
                page.pause();
            }
        }
    }

    private Buffer begin(Reply kind) {
        return Buffer.buffer(sealer.next(new byte[] {kind.code()}));
    }
}
