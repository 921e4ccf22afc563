package dev.roundhouse.spark.endpoint;

import dev.roundhouse.api.audit.HistoryRequest;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.live.SparkWiring;
import dev.roundhouse.spark.cache.refresh.Background;
import dev.roundhouse.spark.connect.ConnectServer;
import dev.roundhouse.spark.connect.KeystoreFile;
import dev.roundhouse.spark.endpoint.agent.Agent;
import dev.roundhouse.spark.endpoint.agent.Probes;
import dev.roundhouse.spark.endpoint.audit.ConnectExecutions;
import dev.roundhouse.spark.endpoint.audit.History;
import dev.roundhouse.spark.endpoint.audit.Keepers;
import dev.roundhouse.spark.endpoint.audit.Ledger;
import dev.roundhouse.spark.endpoint.cache.CacheLocation;
import dev.roundhouse.spark.endpoint.errors.Failures;
import dev.roundhouse.spark.endpoint.groups.ResourceGroups;
import dev.roundhouse.spark.endpoint.http.Server;
import dev.roundhouse.spark.endpoint.metadata.JdbcMetadata;
import dev.roundhouse.spark.endpoint.metrics.CacheMetrics;
import dev.roundhouse.spark.endpoint.metrics.DriverGauges;
import dev.roundhouse.spark.endpoint.metrics.TaskCounters;
import dev.roundhouse.spark.endpoint.offload.Offloads;
import dev.roundhouse.spark.endpoint.progress.ProgressListener;
import dev.roundhouse.spark.endpoint.protocol.Authenticator;
import dev.roundhouse.spark.endpoint.protocol.TrinoProtocol;
import dev.roundhouse.spark.endpoint.query.Conversation;
import dev.roundhouse.spark.endpoint.query.Queries;
import dev.roundhouse.spark.endpoint.query.Query;
import dev.roundhouse.spark.endpoint.query.Runner;
import dev.roundhouse.spark.endpoint.session.CatalogNames;
import dev.roundhouse.spark.endpoint.session.PropertyRules;
import dev.roundhouse.spark.endpoint.session.Sessions;
import dev.roundhouse.spark.endpoint.statement.Executions;
import dev.roundhouse.spark.endpoint.statement.Planner;
import dev.roundhouse.spark.guard.AuditTable;
import dev.roundhouse.spark.guard.ResolvedTables;
import dev.roundhouse.spark.guard.Routers;
import dev.roundhouse.spark.guard.SqlGuard;
import dev.roundhouse.spark.optimizer.Acceleration;
import dev.roundhouse.spark.results.Results;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslContext;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.HTTPServer;
import io.prometheus.client.hotspot.MemoryPoolsExports;
import io.prometheus.client.hotspot.StandardExports;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;
import org.apache.spark.sql.classic.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.jdk.javaapi.CollectionConverters;

/** Puts the driver's parts together around a running Spark. */
final class Endpoint {
    private static final Logger LOG = LoggerFactory.getLogger(Endpoint.class);
    private static final Duration SWEEP_INTERVAL = Duration.ofMillis(200);
    /** Each running query holds one while its client waits for a page. */
    private static final int MAX_POLL_THREADS = 256;

    private static final int MAX_NETWORK_THREADS = 8;

    private final SparkContext context;
    private final SparkConf conf;
    private final Probes probes;
    private final Queries queries;
    private final Agent agent;
    private final TrinoProtocol protocol;
    private final CollectorRegistry registry = new CollectorRegistry();
    private final Ledger ledger;
    private final History history;
    private final Optional<ConnectExecutions> connectExecutions;

    Endpoint(SparkSession root, SparkSettings settings, String sharedSecret, Failures failures, CacheLocation cache)
            throws IOException {
        context = root.sparkContext();
        conf = context.getConf();
        InstantSource clock = InstantSource.system();
        ResourceGroups groups = new ResourceGroups(settings.resourceGroups());
        groups.createPools(context.taskScheduler().rootPool());
        ProgressListener listener = new ProgressListener(context);
        subscribe(listener);
        subscribe(new TaskCounters(registry));
        ledger = new Ledger(listener, registry);
        history = new History(sharedSecret, ledger);

        SqlGuard guard = new SqlGuard(settings.sql());
        Acceleration acceleration = new Acceleration(conf);
        Results results = new Results(context);
        CatalogNames catalogs = new CatalogNames(conf);
        PropertyRules rules =
                new PropertyRules(root.sessionState().conf(), settings.sql(), guard, acceleration, failures);
        Sessions sessions = new Sessions(root, guard, rules, catalogs);
        probes = new Probes(settings.catalogs(), cache, sessions, results, failures);
        Routers routers = new Routers(sharedSecret);
        Planner.Services services = new Planner.Services(
                sessions,
                cache,
                routers,
                new Keepers(new AuditTable(conf), ledger)::check,
                new JdbcMetadata(catalogs, probes::problemOf, failures),
                new Offloads(conf, routers, cache, failures, registry),
                new Executions(results, acceleration, listener, failures));
        Runner runner = new Runner(context, services, groups, failures);
        Consumer<Query> watch = ledger::watch;
        queries = new Queries(
                new Conversation.Backend(watch.andThen(runner::start), runner::fail, pollThreads()),
                ledger::submitted,
                Duration.ofSeconds(conf.getTimeAsSeconds(SparkWiring.CLIENT_TIMEOUT_PROPERTY)),
                clock);

        connectExecutions = ConnectServer.isWanted(conf)
                ? Optional.of(
                        new ConnectExecutions(ledger, queries::newId, listener, new ResolvedTables(conf), failures))
                : Optional.empty();
        connectExecutions.ifPresent(this::subscribe);
        Optional<ConnectServer> connect = ConnectServer.start(context);
        agent = new Agent(
                new LiveChannel(sharedSecret),
                settings,
                new Agent.Sources(
                        probes::findings,
                        queries::activity,
                        () -> connect.map(ConnectServer::work),
                        Background::pending,
                        this::executors),
                ledger,
                clock);
        protocol = new TrinoProtocol(
                queries,
                new Authenticator(sharedSecret, agent::routerRequired),
                failures,
                () -> probes.started() && !ledger.isClosed(),
                context.version());
        registerGauges(groups);
        registry.register(CacheMetrics.of(root, clock));
    }

    /** On a queue of our own, which no slow listener of a user's can make overflow. */
    private void subscribe(SparkListener listener) {
        context.listenerBus().addToQueue(listener, "roundhouse");
    }

    private void registerGauges(ResourceGroups groups) {
        List<String> names = new ArrayList<>(groups.names());
        connectExecutions.ifPresent(executions -> names.add(ConnectExecutions.NAME));
        new DriverGauges(
                        names,
                        ledger::statuses,
                        agent::isDraining,
                        this::executors,
                        context.taskScheduler().rootPool()::runningTasks)
                .register(registry);
        new MemoryPoolsExports().register(registry);
        new StandardExports().register(registry);
    }

    void listen() throws IOException {
        ledger.start();
        int threads =
                Math.min(MAX_NETWORK_THREADS, Math.max(2, Runtime.getRuntime().availableProcessors()));
        InetSocketAddress sql = address(SparkWiring.SQL_PORT_PROPERTY);
        new Server(new Server.Options("sql", sql, threads, TrinoProtocol.MAX_BODY_BYTES, tls()), protocol);
        new Server(
                new Server.Options(
                        "live",
                        address(SparkWiring.LIVE_PORT_PROPERTY),
                        1,
                        LiveChannel.MAX_MESSAGE_BYTES,
                        Optional.empty()),
                request -> (request.path().equals(HistoryRequest.PATH) ? history : agent).handle(request));
        serveMetrics(address(SparkWiring.METRICS_PORT_PROPERTY));
        LOG.info("Spark {} listens for SQL on port {}", context.version(), sql.getPort());
        probes.start();
    }

    private void serveMetrics(InetSocketAddress address) throws IOException {
        try {
            new HTTPServer(address, registry, true);
        } catch (IOException e) {
            throw new IOException("Cannot listen on " + address + " for metrics", e);
        }
    }

    /** Returns when the context has stopped. */
    void serve() throws InterruptedException {
        while (!context.isStopped()) {
            queries.sweep();
            connectExecutions.ifPresent(ConnectExecutions::sweep);
            Thread.sleep(SWEEP_INTERVAL.toMillis());
        }
    }

    private InetSocketAddress address(String portProperty) {
        return new InetSocketAddress(
                conf.get(SparkWiring.BIND_ADDRESS_PROPERTY), Integer.parseInt(conf.get(portProperty)));
    }

    private Optional<Supplier<SslContext>> tls() throws IOException {
        if (!conf.contains(SparkWiring.KEYSTORE_FILE_PROPERTY)) {
            return Optional.empty();
        }
        Path file = Path.of(conf.get(SparkWiring.KEYSTORE_FILE_PROPERTY));
        return Optional.of(new KeystoreFile(file, ApplicationProtocolNames.HTTP_1_1)::context);
    }

    private int executors() {
        if (context.schedulerBackend() instanceof CoarseGrainedSchedulerBackend backend) {
            return (int) CollectionConverters.asJava(backend.getExecutorIds()).stream()
                    .filter(backend::isExecutorActive)
                    .count();
        }
        // In local mode the driver is its own executor.
        return 1;
    }

    /** Starts a thread only when none is free. With all busy, a poll tries again shortly. */
    private static Executor pollThreads() {
        // A query's thread may be the one that starts it, and must not leave it its session.
        ThreadFactory threads = work -> new Thread(null, work, "poll", 0, false);
        return new ThreadPoolExecutor(
                0,
                MAX_POLL_THREADS,
                1,
                TimeUnit.MINUTES,
                new SynchronousQueue<>(),
                threads,
                (poll, pool) -> CompletableFuture.delayedExecutor(20, TimeUnit.MILLISECONDS, pool)
                        .execute(poll));
    }
}
