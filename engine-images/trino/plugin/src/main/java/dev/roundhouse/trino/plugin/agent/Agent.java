package dev.roundhouse.trino.plugin.agent;

import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoRequest;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.trino.plugin.activity.Activity;
import dev.roundhouse.trino.plugin.activity.WorkerCall;
import dev.roundhouse.trino.plugin.catalogs.CatalogReconciler;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.identity.RouterTrust;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import dev.roundhouse.trino.plugin.resourcegroups.Admission;
import dev.roundhouse.trino.plugin.resourcegroups.LiveGroups;
import dev.roundhouse.trino.plugin.secrets.SecretRequest;
import dev.roundhouse.trino.plugin.secrets.SecretStore;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds the latest settings, works towards them in the background, and reports from memory what is in force. */
final class Agent implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration STARTUP_INTERVAL = Duration.ofMillis(200);

    private final LiveServer server;
    private final TrinoClient trino;
    private final SettingsFile file;
    private final LiveGroups groups;
    private final Admission admission;
    private final RouterTrust routers;
    private final SecretStore secrets;
    private final CatalogReconciler catalogs;
    private final Activity activity;

    private final Loop groupsLoop;
    private final Loop catalogsLoop;

    private final List<Loop> loops;

    private volatile @Nullable TrinoSettings settings;
    private volatile GroupsOutcome groupsOutcome = new GroupsOutcome(null, null, null);
    private volatile boolean trinoStarted;

    Agent(
            LiveServer server,
            TrinoClient trino,
            SettingsFile file,
            SharedSecret sharedSecret,
            LiveGroups groups,
            Admission admission,
            RouterTrust routers) {
        this.routers = routers;
        this.server = server;
        this.trino = trino;
        this.file = file;
        this.groups = groups;
        this.admission = admission;
        secrets = new SecretStore(sharedSecret);
        catalogs = new CatalogReconciler(trino, secrets, sharedSecret, InstantSource.system());
        activity = new Activity(trino, admission, InstantSource.system());

        groupsLoop = new Loop("resource-groups", this::applyGroups);
        catalogsLoop = new Loop("catalogs", onceTrinoIsUp(this::applyCatalogs));

        loops = List.of(
                new Loop("settings-file", this::readFile),
                groupsLoop,
                catalogsLoop,
                new Loop("roster", onceTrinoIsUp(activity.roster()::list)),
                new Loop("proof", onceTrinoIsUp(activity.roster()::prove)),
                new Loop("worker-drains", onceTrinoIsUp(activity::drainWorkers)),
                new Loop("generation-drain", onceTrinoIsUp(activity::drainGeneration)),
                new Loop("load", onceTrinoIsUp(activity::sampleLoad)));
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

        boolean started = admission.isOpen();
        TrinoSettings latest = settings;
        GroupsOutcome outcome = groupsOutcome;
        return new TrinoReport(
                latest == null ? 0 : latest.revision(),
                started,
                outcome.digestInForce(),
                latest != null && latest.resourceGroups().equals(outcome.tried()) ? outcome.error() : null,
                catalogs.outcomes(),
                Map.of(),
                null,
                false,
                activity.follow(request.orders()));
    }

    private synchronized void offer(TrinoSettings offered) {
        if (offered.catalogs() == null || offered.resourceGroups() == null) {
            throw new IllegalArgumentException("The settings lack catalogs or resourceGroups");
        }
        TrinoSettings latest = settings;
        if (latest == null || offered.revision() > latest.revision()) {
            routers.setRequired(offered.routerRequired());
            settings = offered;
            groupsLoop.wake();
            catalogsLoop.wake();
        }
    }

    private Duration readFile() throws IOException {
        file.readIfChanged().ifPresent(this::offer);
        return INTERVAL;
    }

    private Duration applyGroups() {
        TrinoSettings latest = settings;
        GroupsOutcome last = groupsOutcome;
        if (latest != null && !latest.resourceGroups().equals(last.tried())) {
            ResourceGroups wanted = latest.resourceGroups();
            groupsOutcome = groups.update(wanted)
                    .map(problem -> new GroupsOutcome(wanted, problem, last.digestInForce()))
                    .orElseGet(() -> new GroupsOutcome(wanted, null, Digests.of(wanted)));
            catalogsLoop.wake();
        }
        groups.refresh();
        return INTERVAL;
    }

    private Duration applyCatalogs() throws IOException, InterruptedException {
        TrinoSettings latest = settings;
        if (latest == null) {
            return INTERVAL;
        }
        if (!admission.isOpen() && groupsOutcome.digestInForce() != null && hasTriedEveryCatalog(latest)) {
            admission.open();
        }
        return catalogs.advance(latest.catalogs()) ? Duration.ZERO : INTERVAL;
    }

    private boolean hasTriedEveryCatalog(TrinoSettings latest) {
        Set<String> tried = catalogs.outcomes().keySet();
        return latest.catalogs().stream().allMatch(catalog -> tried.contains(catalog.name()));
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

    private record GroupsOutcome(
            @Nullable ResourceGroups tried,
            @Nullable String error,
            @Nullable String digestInForce) {}
}
