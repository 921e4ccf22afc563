package dev.roundhouse.router;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Sends each request to the next router, even on one connection, as an Ingress may. */
final class AlternatingBalancer {
    private AlternatingBalancer() {}

    /** Returns its port. */
    static int start(Vertx vertx, List<RouterProcess> routers, AtomicIntegerArray pollsByRouter) {
        HttpClientAgent client = vertx.createHttpClient();
        AtomicInteger turn = new AtomicInteger();
        return vertx.createHttpServer()
                .requestHandler(request -> {
                    int index = turn.getAndIncrement() % routers.size();
                    pollsByRouter.addAndGet(index, request.method().equals(HttpMethod.GET) ? 1 : 0);
                    request.body()
                            .onSuccess(body -> client.request(
                                            request.method(), routers.get(index).port(), "127.0.0.1", request.uri())
                                    .compose(outgoing -> {
                                        outgoing.headers().addAll(request.headers());
                                        return outgoing.send(body);
                                    })
                                    .onSuccess(incoming -> {
                                        request.response()
                                                .setStatusCode(incoming.statusCode())
                                                .headers()
                                                .addAll(incoming.headers());
                                        request.response().send(incoming);
                                    }));
                })
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }
}
