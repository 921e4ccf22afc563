package dev.roundhouse.router.proxy;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.table.CurrentRoutes;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The port that clients connect to. Each event loop has a listener and connections to backends of its own. */
public final class ProxyServer {
    private static final int MAX_REQUEST_LINE_BYTES = 8 << 10;

    /** Longer than a Java client keeps an idle connection, so that it is the client that closes it. */
    private static final int IDLE_SECONDS = 360;

    /** Fits in what a pod's grace period leaves after its preStop sleep. */
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(45);

    private final Vertx vertx;
    private final String deployment;

    private ProxyServer(Vertx vertx, String deployment) {
        this.vertx = vertx;
        this.deployment = deployment;
    }

    public static Future<ProxyServer> start(Vertx vertx, int eventLoops, SocketAddress address, CurrentRoutes routes) {
        StatementBuffers statements = new StatementBuffers();
        return vertx.deployVerticle(
                        () -> new Listener(address, routes, statements),
                        new DeploymentOptions().setInstances(eventLoops))
                .map(deployment -> new ProxyServer(vertx, deployment));
    }

    /** Closes the port, and completes when the requests in progress have been answered. */
    public Future<?> shutDown() {
        return vertx.undeploy(deployment);
    }

    private static final class Listener extends VerticleBase {
        private final SocketAddress address;
        private final CurrentRoutes routes;
        private final StatementBuffers statements;
        private @Nullable HttpServer server;

        Listener(SocketAddress address, CurrentRoutes routes, StatementBuffers statements) {
            this.address = address;
            this.routes = routes;
            this.statements = statements;
        }

        @Override
        public Future<?> start() {
            HttpServerOptions options = new HttpServerOptions()
                    .setHttp2ClearTextEnabled(false)
                    .setHandle100ContinueAutomatically(true)
                    .setMaxHeaderSize(BackendClient.MAX_HEADER_BYTES)
                    .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                    .setIdleTimeout(IDLE_SECONDS);
            server = vertx.createHttpServer(options)
                    // A client that drops its connection is no error of the router's.
                    .connectionHandler(connection -> connection.exceptionHandler(_ -> {}))
                    .requestHandler(new ClientRequests(routes, new BackendClient(vertx), statements)::handle);
            return server.listen(address);
        }

        @Override
        public Future<?> stop() {
            return requireNonNull(server).shutdown(SHUTDOWN_TIMEOUT);
        }
    }
}
