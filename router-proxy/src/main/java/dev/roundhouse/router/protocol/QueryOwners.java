package dev.roundhouse.router.protocol;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Picks the users out of a coordinator's descriptions of queries as they stream by, since those have no bound. */
public final class QueryOwners {
    private static final JsonFactory JSON = new JsonFactory();

    private final JsonParser parser;
    private final JsonToken start;
    private final Consumer<String> owners;
    private boolean started;

    private QueryOwners(JsonToken start, Consumer<String> owners) {
        try {
            this.parser = JSON.createNonBlockingByteArrayParser();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.start = start;
        this.owners = owners;
    }

    /** Reads the answer of /v1/query. */
    public static Future<Integer> count(HttpClientResponse list, Predicate<String> counts) {
        AtomicInteger count = new AtomicInteger();
        return new QueryOwners(JsonToken.START_ARRAY, user -> count.addAndGet(counts.test(user) ? 1 : 0))
                .read(list)
                .map(_ -> count.get());
    }

    /** Reads the answer of /v1/query/ID, as far as it must. */
    public static Future<String> of(HttpClientResponse query) {
        Promise<String> owner = Promise.promise();
        new QueryOwners(JsonToken.START_OBJECT, user -> {
                    owner.tryComplete(user);
                    query.request().reset();
                })
                .read(query)
                .onComplete(_ -> owner.tryFail("the answer names no user"));
        return owner.future();
    }

    private Future<Void> read(HttpClientResponse response) {
        Promise<Void> done = Promise.promise();
        response.exceptionHandler(done::tryFail)
                .endHandler(_ -> {
                    if (started && parser.getParsingContext().inRoot()) {
                        done.tryComplete();
                    } else {
                        done.tryFail("the answer is not Trino's");
                    }
                })
                .handler(chunk -> {
                    if (!done.future().isComplete() && !feed(chunk)) {
                        done.tryFail("the answer is not Trino's");
                        response.request().reset();
                    }
                });
        return done.future();
    }

    private boolean feed(Buffer chunk) {
        int depth = start == JsonToken.START_ARRAY ? 3 : 2;
        try {
            ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(chunk.getBytes(), 0, chunk.length());
            for (JsonToken token = parser.nextToken(); token != JsonToken.NOT_AVAILABLE; token = parser.nextToken()) {
                if (!started && token != start) {
                    return false;
                }
                started = true;
                JsonStreamContext place = parser.getParsingContext();
                if (token == JsonToken.VALUE_STRING
                        && place.getNestingDepth() == depth
                        && "user".equals(place.getCurrentName())
                        && "session".equals(place.getParent().getCurrentName())) {
                    owners.accept(parser.getText());
                }
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
