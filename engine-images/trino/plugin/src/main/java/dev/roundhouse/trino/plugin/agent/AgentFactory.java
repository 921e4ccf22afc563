package dev.roundhouse.trino.plugin.agent;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.access.LiveRules;
import dev.roundhouse.trino.plugin.activity.PinnedQueries;
import dev.roundhouse.trino.plugin.catalogs.CatalogReconciler;
import dev.roundhouse.trino.plugin.catalogs.QueryDoor;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.functions.FunctionReconciler;
import dev.roundhouse.trino.plugin.functions.FunctionStore;
import dev.roundhouse.trino.plugin.identity.RouterTrust;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import dev.roundhouse.trino.plugin.resourcegroups.Admission;
import dev.roundhouse.trino.plugin.resourcegroups.GroupManager;
import dev.roundhouse.trino.plugin.resourcegroups.GroupsReconciler;
import dev.roundhouse.trino.plugin.resourcegroups.LiveGroups;
import dev.roundhouse.trino.plugin.secrets.SecretStore;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManager;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManagerContext;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManagerFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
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

    public AgentFactory(
            RouterTrust routers, LiveRules access, QueryDoor door, PinnedQueries pinned, FunctionStore functions) {
        this.routers = routers;
        this.access = access;
        this.door = door;
        this.pinned = pinned;
        this.functions = functions;
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public ResourceGroupConfigurationManager<?> create(
            Map<String, String> config, ResourceGroupConfigurationManagerContext context) {
        SharedSecret sharedSecret = SharedSecret.fromEnvironment();
        int livePort = Integer.parseInt(required(config, TrinoWiring.LIVE_PORT_PROPERTY));
        // The launcher turns node.properties into system properties.
        String bindAddress = System.getProperty("node.bind-ip", "0.0.0.0");
        LiveServer server;
        try {
            server = new LiveServer(
                    new InetSocketAddress(InetAddress.ofLiteral(bindAddress), livePort), sharedSecret.channel());
        } catch (IOException e) {
            throw new UncheckedIOException("The Roundhouse agent cannot listen on port " + livePort, e);
        }

        InstantSource clock = InstantSource.system();
        TrinoClient trino =
                new TrinoClient(Integer.parseInt(required(config, TrinoWiring.HTTP_PORT_PROPERTY)), sharedSecret);
        SecretStore secrets = new SecretStore(sharedSecret);
        LiveGroups groups = new LiveGroups(clock);
        Admission admission = new Admission();
        Duration patience = Duration.parse(config.getOrDefault(EDIT_PATIENCE_PROPERTY, "PT2M"));
        LiveSettings settings = new LiveSettings(
                new GroupsReconciler(trino, groups, clock),
                access,
                new CatalogReconciler(trino, secrets, sharedSecret, door, patience, clock),
                new FunctionReconciler(trino, functions, clock),
                admission,
                routers);
        SettingsFile file = new SettingsFile(Path.of(required(config, TrinoWiring.SETTINGS_FILE_PROPERTY)));
        Agent agent = new Agent(server, trino, file, settings, secrets, admission, pinned);
        agent.start();
        return new GroupManager(groups, admission, context.getMemoryPoolManager(), agent::close);
    }

    private static String required(Map<String, String> config, String name) {
        return requireNonNull(config.get(name), () -> "resource-groups.properties lacks " + name);
    }
}
