package dev.roundhouse.router;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.router.control.LiveServer;
import dev.roundhouse.router.control.ManagedTable;
import dev.roundhouse.router.control.ManifestFile;
import dev.roundhouse.router.health.HealthChecks;
import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.manifest.InvalidManifestException;
import dev.roundhouse.router.proxy.ProxyServer;
import dev.roundhouse.router.table.CurrentRoutes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.net.SocketAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.security.Security;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

public final class RouterMain {
    private static final Logger LOG = LoggerFactory.getLogger(RouterMain.class);

    /** A pod with no CPU limit sees every core of its node, and each loop has buffers and connections of its own. */
    private static final int MAX_EVENT_LOOPS = 8;

    private final CommandLine commandLine;
    private final int eventLoops = Math.min(Runtime.getRuntime().availableProcessors(), MAX_EVENT_LOOPS);
    private final Vertx vertx;
    private final CurrentRoutes routes;

    private RouterMain(CommandLine commandLine) {
        this.commandLine = commandLine;
        vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(eventLoops)
                .setWorkerPoolSize(2)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
        routes = new CurrentRoutes(new HealthChecks(new BackendClient(vertx))::follow);
    }

    public static void main(String[] arguments) {
        if (List.of(arguments).contains("--help")) {
            System.out.println(CommandLine.USAGE);
            return;
        }
        // Only health checks look names up, and they must see a Service that has just appeared or moved.
        Security.setProperty("networkaddress.cache.ttl", "0");
        Security.setProperty("networkaddress.cache.negative.ttl", "0");
        try {
            CommandLine commandLine = CommandLine.parse(List.of(arguments));
            RouterMain router = new RouterMain(commandLine);
            if (commandLine.managed()) {
                router.runManaged(System.getenv(LiveChannel.SECRET_VARIABLE));
            } else {
                router.runAlone();
            }
        } catch (StartupException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        } catch (RuntimeException e) {
            LOG.error("The router could not start", e);
            System.exit(1);
        }
    }

    private void runAlone() {
        ManifestFile manifest;
        try {
            manifest = new ManifestFile(commandLine.file(), routes);
        } catch (InvalidManifestException e) {
            throw new StartupException(commandLine.file() + ": " + e.getMessage());
        }
        requireNonNull(routes.get()).firstChecks().join();
        serveClients(manifest.port());
        manifest.watch(vertx);
    }

    private void runManaged(@Nullable String secret) {
        if (secret == null || secret.isEmpty()) {
            throw new StartupException("--managed needs the environment variable " + LiveChannel.SECRET_VARIABLE);
        }
        ManagedTable table = new ManagedTable(commandLine.file(), routes);
        serveClients(RoutingTable.MANAGED_PORT);
        listen("the operator", commandLine.livePort(), new LiveServer(vertx, new LiveChannel(secret), table)::listen);
        table.watch(vertx);
    }

    private void serveClients(int defaultPort) {
        ProxyServer server = listen(
                "clients",
                requireNonNullElse(commandLine.port(), defaultPort),
                address -> ProxyServer.start(vertx, eventLoops, address, routes));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            LOG.info("Stopping, once the requests in progress are answered");
            server.shutDown().await();
        }));
    }

    private <T> T listen(String audience, int port, Function<SocketAddress, Future<T>> server) {
        String place = commandLine.bind() + " port " + port;
        try {
            InetSocketAddress address = new InetSocketAddress(InetAddress.getByName(commandLine.bind()), port);
            T started = server.apply(SocketAddress.inetSocketAddress(address))
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
            LOG.info("Listening for {} on {}", audience, place);
            return started;
        } catch (UnknownHostException | CompletionException e) {
            throw new StartupException("Cannot listen on " + place + ": "
                    + requireNonNullElse(e.getCause(), e).getMessage());
        }
    }
}
