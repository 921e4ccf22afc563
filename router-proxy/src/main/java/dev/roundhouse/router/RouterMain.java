package dev.roundhouse.router;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.audit.trail.AuditTrail;
import dev.roundhouse.router.audit.Recorder;
import dev.roundhouse.router.audit.SpareReader;
import dev.roundhouse.router.console.Console;
import dev.roundhouse.router.console.Replica;
import dev.roundhouse.router.control.LiveServer;
import dev.roundhouse.router.control.ManagedTable;
import dev.roundhouse.router.control.ManifestFile;
import dev.roundhouse.router.health.HealthChecks;
import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.http.GuardedTransport;
import dev.roundhouse.router.manifest.InvalidManifestException;
import dev.roundhouse.router.metrics.RouterMetrics;
import dev.roundhouse.router.offload.Offloads;
import dev.roundhouse.router.proxy.ProxyServer;
import dev.roundhouse.router.queue.Peers;
import dev.roundhouse.router.queue.QueryQueue;
import dev.roundhouse.router.rules.RateLimits;
import dev.roundhouse.router.spark.Confirmations;
import dev.roundhouse.router.sql.TrinoStatements;
import dev.roundhouse.router.table.CurrentRoutes;
import dev.roundhouse.router.table.LatestClusters;
import dev.roundhouse.router.table.Routes;
import io.prometheus.client.CollectorRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.security.Security;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

public final class RouterMain {
    private static final Logger LOG = LoggerFactory.getLogger(RouterMain.class);

    /** A pod with no CPU limit sees every core of its node, and each loop has buffers and connections of its own. */
    private static final int MAX_EVENT_LOOPS = 8;

    private final CommandLine commandLine;
    private final CurrentRoutes routes = new CurrentRoutes();
    private final LatestClusters clusters = new LatestClusters();
    private final CollectorRegistry registry = new CollectorRegistry();
    private final AuditTrail trail = new AuditTrail(registry, RouterMain::print, LOG::warn);
    private final RouterMetrics metrics = new RouterMetrics();
    private final LiveChannel channel;
    private final Vertx vertx;
    private final BackendClient client;
    private final RateLimits rateLimits = new RateLimits(System::nanoTime);
    private final QueryQueue queue;
    private final Replica replica;
    private final ProxyServer server;
    private final Ports ports;

    private RouterMain(CommandLine commandLine) {
        this.commandLine = commandLine;
        channel = new LiveChannel(secret(commandLine));
        int eventLoops = Math.min(Runtime.getRuntime().availableProcessors(), MAX_EVENT_LOOPS);
        vertx = Vertx.builder()
                .with(new VertxOptions()
                        .setEventLoopPoolSize(eventLoops)
                        .setWorkerPoolSize(4)
                        .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)))
                .withTransport(new GuardedTransport())
                .build();
        client = new BackendClient(vertx);
        InstantSource clock = InstantSource.system();
        TrinoStatements parser = new TrinoStatements();
        Recorder recorder = new Recorder(trail, new SpareReader(parser, System::nanoTime), metrics);
        queue = new QueryQueue(
                vertx,
                new Peers(vertx, channel, commandLine.self(), commandLine.peers()),
                routes,
                recorder,
                metrics,
                clock);
        replica = new Replica(queue, trail, channel);
        Console console = new Console(replica, clusters, channel, metrics, clock);
        server = new ProxyServer(
                vertx,
                eventLoops,
                routes,
                queue,
                console,
                parser,
                rateLimits,
                recorder,
                metrics,
                commandLine.liveAddresses(),
                clock);
        ports = new Ports(commandLine.bind(), server);
    }

    public static void main(String[] arguments) {
        List<String> words = List.of(arguments);
        boolean explain = words.indexOf("explain") == 0;
        if (words.contains("--help")) {
            System.out.println(explain ? ExplainCommand.USAGE : CommandLine.USAGE);
            return;
        }
        // Only health checks and the search for peers look names up, and they must see what has just changed.
        Security.setProperty("networkaddress.cache.ttl", "0");
        Security.setProperty("networkaddress.cache.negative.ttl", "0");
        try {
            if (explain) {
                System.out.print(ExplainCommand.run(words.subList(1, words.size()), System.in));
            } else {
                new RouterMain(CommandLine.parse(words)).run();
            }
        } catch (StartupException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        } catch (RuntimeException e) {
            LOG.error("The router could not start", e);
            System.exit(1);
        }
    }

    /** A router that shares nothing still seals the URLs of its queue. */
    private static String secret(CommandLine commandLine) {
        if (!commandLine.managed() && commandLine.peers().isEmpty()) {
            return UUID.randomUUID().toString();
        }
        String secret = System.getenv(LiveChannel.SECRET_VARIABLE);
        if (secret == null || secret.isEmpty()) {
            throw new StartupException((commandLine.managed() ? "--managed" : "--peers")
                    + " needs the environment variable " + LiveChannel.SECRET_VARIABLE);
        }
        return secret;
    }

    /** JSON is UTF-8, whatever the locale. */
    private static void print(String line) {
        System.out.writeBytes((line + "\n").getBytes(UTF_8));
        System.out.flush();
    }

    private void run() {
        queue.start(client);
        if (commandLine.managed()) {
            runManaged();
        } else {
            try {
                runAlone();
            } catch (InvalidManifestException e) {
                throw new StartupException(commandLine.file() + ": " + e.getMessage());
            }
        }
        if (commandLine.metricsPort() != null) {
            metrics.register(registry, routes, queue::lineLength);
            ports.serveMetrics(commandLine.metricsPort(), registry);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(new Shutdown(server, queue, trail)));
        LOG.info("The router has started");
    }

    private void runAlone() {
        HealthChecks health = new HealthChecks(client);
        ManifestFile manifest = new ManifestFile(commandLine.file(), commandLine.secrets(), routes);
        Routes first = requireNonNull(routes.get());
        health.follow(first);
        first.firstChecks().join();
        int port = requireNonNullElse(commandLine.port(), first.spec().port());
        if (first.spec().speaksTls()) {
            ports.serveTls(port, first);
        } else {
            ports.servePlain(port);
        }
        if (queue.hasPeers()) {
            ports.listen("peers", commandLine.livePort(), liveServer(null)::listen);
        }
        routes.beforeInstall(next -> ports.serveTls(port, next));
        routes.beforeInstall(health::follow);
        manifest.watch(vertx);
    }

    private LiveServer liveServer(@Nullable ManagedTable table) {
        return new LiveServer(
                vertx,
                channel,
                queue,
                replica,
                new Confirmations(routes, rateLimits, metrics),
                new Offloads(vertx, routes, queue, client, metrics, InstantSource.system()),
                clusters,
                table);
    }

    private void runManaged() {
        routes.beforeInstall(next -> ports.serveTls(commandLine.tlsPort(), next));
        routes.beforeInstall(new HealthChecks(client)::follow);
        routes.beforeInstall(next -> trail.configure(next.audit()));
        ManagedTable table = new ManagedTable(commandLine.file(), routes);
        ports.servePlain(requireNonNullElse(commandLine.port(), RoutingTable.MANAGED_PORT));
        ports.listen("the operator", commandLine.livePort(), liveServer(table)::listen);
        table.watch(vertx);
    }
}
