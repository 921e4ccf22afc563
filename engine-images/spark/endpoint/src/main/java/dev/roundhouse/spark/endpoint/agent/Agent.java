package dev.roundhouse.spark.endpoint.agent;

import dev.roundhouse.api.live.Closing;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.LoadQuestion;
import dev.roundhouse.api.live.SparkReport;
import dev.roundhouse.api.live.SparkRequest;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.spark.connect.ConnectWork;
import dev.roundhouse.spark.endpoint.http.Request;
import dev.roundhouse.spark.endpoint.http.Response;
import dev.roundhouse.spark.endpoint.http.Server;
import dev.roundhouse.spark.endpoint.query.Queries;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The live port: takes the operator's requests, and answers each with a report. */
public final class Agent implements Server.Handler {
    /** What a report is made of. None may block. */
    public record Sources(
            Supplier<Probes.Findings> probes,
            Supplier<Queries.Activity> queries,
            Supplier<Optional<ConnectWork>> connect,
            IntSupplier refreshes,
            IntSupplier executors) {}

    private final LiveChannel channel;
    private final Sources sources;
    private final Audit audit;
    private final InstantSource clock;
    private final Closure closure = new Closure();
    private volatile SparkSettings settings;
    private volatile boolean draining;
    /** When the cluster was last starting, refreshing a cache, or wanted by a query in a router. */
    private Instant lastWanted;

    public Agent(LiveChannel channel, SparkSettings settings, Sources sources, Audit audit, InstantSource clock) {
        this.channel = channel;
        this.settings = settings;
        this.sources = sources;
        this.audit = audit;
        this.clock = clock;
        audit.configure(settings.audit());
        lastWanted = clock.instant();
    }

    public boolean routerRequired() {
        return settings.routerRequired();
    }

    public boolean isDraining() {
        return draining;
    }

    @Override
    public CompletableFuture<Response> handle(Request request) {
        return switch (request.method() + " " + request.path()) {
            case "GET " + LiveChannel.READY_PATH ->
                Response.empty(sources.probes().get().started() ? 200 : 503).now();
            case "GET " + LiveChannel.ALIVE_PATH -> Response.empty(200).now();
            case "POST " + LiveChannel.PATH ->
                request.answerSealed(channel, SparkRequest.class, this::report).now();
            default -> Response.empty(404).now();
        };
    }

    synchronized SparkReport report(SparkRequest request) {
        if (request.settings() != null && request.settings().revision() > settings.revision()) {
            settings = request.settings();
            audit.configure(settings.audit());
        }
        Probes.Findings findings = sources.probes().get();
        Queries.Activity queries = sources.queries().get();
        Optional<ConnectWork> connect = sources.connect().get();
        boolean refreshing = sources.refreshes().getAsInt() > 0;
        Instant now = clock.instant();
        Closing closing = request.closing();
        LoadQuestion load = request.load();
        if (!findings.started() || refreshing || (load != null && load.waitingInRouters() > 0)) {
            lastWanted = now;
        }
        draining = closing != null;
        audit.hurry(closing != null && closing.unrouted() && queries.live().isEmpty());
        return new SparkReport(
                settings.revision(),
                findings.started(),
                findings.proofError(),
                sources.executors().getAsInt(),
                findings.catalogs(),
                findings.cacheError(),
                closing == null
                        ? Map.of()
                        : Map.of(closing.id(), closure.look(closing, queries, connect, refreshing, audit, now)),
                load != null
                        && load.idleSeconds() > 0
                        && idleFor(queries, connect, now).toSeconds() >= load.idleSeconds());
    }

    private Duration idleFor(Queries.Activity queries, Optional<ConnectWork> connect, Instant now) {
        return Stream.concat(
                        Stream.of(Duration.between(lastWanted, now), Duration.between(queries.lastBusy(), now)),
                        connect.map(ConnectWork::idleFor).stream())
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }
}
