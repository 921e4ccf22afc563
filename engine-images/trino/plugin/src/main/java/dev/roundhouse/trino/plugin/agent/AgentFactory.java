package dev.roundhouse.trino.plugin.agent;

import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.access.AuditGuard;
import dev.roundhouse.trino.plugin.access.LiveRules;
import dev.roundhouse.trino.plugin.access.OffloadGuard;
import dev.roundhouse.trino.plugin.activity.Activity;
import dev.roundhouse.trino.plugin.activity.PinnedQueries;
import dev.roundhouse.trino.plugin.audit.History;
import dev.roundhouse.trino.plugin.audit.Progress;
import dev.roundhouse.trino.plugin.audit.QueryLog;
import dev.roundhouse.trino.plugin.catalogs.CatalogReconciler;
import dev.roundhouse.trino.plugin.catalogs.QueryDoor;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.functions.FunctionReconciler;
import dev.roundhouse.trino.plugin.functions.FunctionStore;
import dev.roundhouse.trino.plugin.identity.RouterTrust;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import dev.roundhouse.trino.plugin.metrics.CoordinatorMetrics;
import dev.roundhouse.trino.plugin.metrics.NodeMetrics;
import dev.roundhouse.trino.plugin.resourcegroups.Admission;
import dev.roundhouse.trino.plugin.resourcegroups.GroupManager;
import dev.roundhouse.trino.plugin.resourcegroups.GroupsReconciler;
import dev.roundhouse.trino.plugin.resourcegroups.LiveGroups;
import dev.roundhouse.trino.plugin.secrets.SecretStore;
import io.prometheus.client.CollectorRegistry;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManager;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManagerContext;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManagerFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;

/** The agent lives as long as the resource group manager, which Trino starts and stops on the coordinator alone. */
public final class AgentFactory implements ResourceGroupConfigurationManagerFactory {
    /** How long an edit of a catalog looks for its moment, as an ISO duration. */
    public static final String EDIT_PATIENCE_PROPERTY = "roundhouse.edit-patience";

    private final RouterTrust routers;
    private final LiveRules access;
    private final QueryDoor door;
    private final PinnedQueries pinned;
    private final FunctionStore functions;
    private final AuditGuard guard;
    private final OffloadGuard offloads;
    private final QueryLog log;
    private final CollectorRegistry metrics;

    public AgentFactory(
            RouterTrust routers,
            LiveRules access,
            QueryDoor door,
            PinnedQueries pinned,
            FunctionStore functions,
            AuditGuard guard,
            OffloadGuard offloads,
            QueryLog log,
            CollectorRegistry metrics) {
        this.routers = routers;
        this.access = access;
        this.door = door;
        this.pinned = pinned;
        this.functions = functions;
        this.guard = guard;
        this.offloads = offloads;
        this.log = log;
        this.metrics = metrics;
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public ResourceGroupConfigurationManager<?> create(
            Map<String, String> config, ResourceGroupConfigurationManagerContext context) {
        SharedSecret sharedSecret = SharedSecret.fromEnvironment();
        NodeConfig node = new NodeConfig(config);
        InetSocketAddress liveAddress = node.address(TrinoWiring.LIVE_PORT_PROPERTY);
        LiveServer server;
        try {
            server = new LiveServer(liveAddress, sharedSecret);
        } catch (IOException e) {
            throw new UncheckedIOException("The Roundhouse agent cannot listen on port " + liveAddress.getPort(), e);
        }

        InstantSource clock = InstantSource.system();
        TrinoClient trino = new TrinoClient(node.number(TrinoWiring.HTTP_PORT_PROPERTY), sharedSecret);
        SecretStore secrets = new SecretStore(sharedSecret);
        log.hideInErrors(secrets::values);
        LiveGroups groups = new LiveGroups(clock);
        Admission admission = new Admission();
        Duration patience = Duration.parse(config.getOrDefault(EDIT_PATIENCE_PROPERTY, "PT2M"));
        CatalogReconciler catalogs = new CatalogReconciler(trino, secrets, sharedSecret, door, patience, clock);
        offloads.follow(catalogs::definitionOf);
        LiveSettings settings = new LiveSettings(
                new GroupsReconciler(trino, groups, clock),
                access,
                catalogs,
                new FunctionReconciler(trino, functions, clock),
                admission,
                routers,
                guard,
                log);
        SettingsFile file = new SettingsFile(Path.of(node.text(TrinoWiring.SETTINGS_FILE_PROPERTY)));
        Activity activity = new Activity(trino, admission, pinned, log, clock);
        Progress progress = new Progress(log, trino, clock);
        CoordinatorMetrics.register(metrics, activity, progress, groups);
        NodeMetrics.serve(metrics, node.address(TrinoWiring.METRICS_PORT_PROPERTY));
        server.serveHistory(new History(log, trino, clock)::answer);
        Agent agent = new Agent(server, trino, file, settings, secrets, admission, pinned, activity, progress);
        agent.start();
        return new GroupManager(groups, admission, context.getMemoryPoolManager(), agent::close);
    }
}
