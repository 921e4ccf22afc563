package dev.roundhouse.trino.plugin.agent;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoRequest;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.trino.plugin.activity.Activity;
import dev.roundhouse.trino.plugin.activity.PinnedQueries;
import dev.roundhouse.trino.plugin.activity.WorkerCall;
import dev.roundhouse.trino.plugin.audit.Progress;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.resourcegroups.Admission;
import dev.roundhouse.trino.plugin.secrets.SecretRequest;
import dev.roundhouse.trino.plugin.secrets.SecretStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Runs the coordinator's background work, and answers the operator from memory. */
final class Agent implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration STARTUP_INTERVAL = Duration.ofMillis(200);

    private final LiveServer server;
    private final TrinoClient trino;
    private final SettingsFile file;
    private final LiveSettings settings;
    private final Admission admission;
    private final PinnedQueries pinned;
    private final SecretStore secrets;
    private final Activity activity;
    private final List<Loop> settingsLoops;
    private final List<Loop> loops;

    private volatile boolean trinoStarted;

    Agent(
            LiveServer server,
            TrinoClient trino,
            SettingsFile file,
            LiveSettings settings,
            SecretStore secrets,
            Admission admission,
            PinnedQueries pinned,
            Activity activity,
            Progress progress) {
        this.server = server;
        this.trino = trino;
        this.file = file;
        this.settings = settings;
        this.secrets = secrets;
        this.admission = admission;
        this.pinned = pinned;
        this.activity = activity;

        settingsLoops = List.of(
                new Loop("resource-groups", settings::applyGroups),
                new Loop("access-rules", onceTrinoIsUp(settings::applyAccess)),
                new Loop("catalogs", onceTrinoIsUp(settings::applyCatalogs)),
                new Loop("functions", onceTrinoIsUp(settings::applyFunctions)));
        Stream<Loop> others = Stream.of(
                new Loop("settings-file", this::readFile),
                new Loop("roster", onceTrinoIsUp(activity.roster()::list)),
                new Loop("proof", onceTrinoIsUp(activity.roster()::prove)),
                new Loop("worker-drains", onceTrinoIsUp(activity::drainWorkers)),
                new Loop("generation-drain", onceTrinoIsUp(activity::drainGeneration)),
                new Loop("progress", onceTrinoIsUp(progress::sample)),
                new Loop("parser", onceTrinoIsUp(ParserMemory::trim)),
                new Loop("load", onceTrinoIsUp(activity::sampleLoad)));
        loops = Stream.concat(settingsLoops.stream(), others).toList();
    }

    void start() {
        server.serveSealed(LiveChannel.PATH, TrinoRequest.class, this::answer);
        server.serveSealed(SecretRequest.PATH, SecretRequest.class, secrets::answer);
        server.serveSealed(WorkerCall.PATH, WorkerCall.class, activity::answer);
        server.serveProbe(LiveChannel.READY_PATH, admission::isOpen);
        server.start();
        loops.forEach(Loop::start);
    }

    @Override
    public void close() {
        loops.forEach(Loop::close);
        try {
            activity.dismissWorkers();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        server.close();
        trino.close();
    }

    private TrinoReport answer(TrinoRequest request) {
        if (request.settings() != null) {
            offer(request.settings());
        }
        return settings.report(activity.follow(request.orders()));
    }

    private void offer(TrinoSettings offered) {
        if (settings.offer(offered)) {
            pinned.noteCatalogs(offered);
            settingsLoops.forEach(Loop::wake);
        }
    }

    private Duration readFile() throws IOException {
        file.readIfChanged().ifPresent(this::offer);
        return INTERVAL;
    }

    private Loop.Step onceTrinoIsUp(Loop.Step step) {
        return () -> {
            if (!trinoStarted) {
                if (!trino.isStarted()) {
                    return STARTUP_INTERVAL;
                }
                trinoStarted = true;
            }
            return step.run();
        };
    }
}
