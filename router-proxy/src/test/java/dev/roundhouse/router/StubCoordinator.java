package dev.roundhouse.router;

import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes health checks, gives no load figures, and answers all else as it is told to: for faults that a real coordinator can't be made to show. */
final class StubCoordinator {
    private final HttpServer server;
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile boolean starting;
    private volatile Handler<HttpServerRequest> answer;

    StubCoordinator(Vertx vertx, String name) {
        this(vertx, name, new HttpServerOptions());
    }

    StubCoordinator(Vertx vertx, String name, HttpServerOptions options) {
        answer = request -> request.response().end(name);
        server = vertx.createHttpServer(options)
                .requestHandler(this::handle)
                .listen(0, "127.0.0.1")
                .await();
    }

    private void handle(HttpServerRequest request) {
        if (request.uri().equals("/v1/info")) {
            request.response().end(JsonObject.of("starting", starting).encode());
        } else if (request.uri().startsWith("/v1/query?")) {
            request.response().setStatusCode(403).end();
        } else {
            requests.add(request.method() + " " + request.uri());
            request.end().onSuccess(_ -> answer.handle(request));
        }
    }

    int port() {
        return server.actualPort();
    }

    String url() {
        return "http://127.0.0.1:" + port();
    }

    List<String> requests() {
        return requests;
    }

    void starting(boolean starting) {
        this.starting = starting;
    }

    void answer(Handler<HttpServerRequest> answer) {
        this.answer = answer;
    }

    void stop() {
        server.close().await();
    }
}
