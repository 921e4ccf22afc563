package dev.roundhouse.trino.plugin.agent;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.identity.RouterTrust;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import dev.roundhouse.trino.plugin.resourcegroups.Admission;
import dev.roundhouse.trino.plugin.resourcegroups.GroupManager;
import dev.roundhouse.trino.plugin.resourcegroups.LiveGroups;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManager;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManagerContext;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManagerFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;

/** The agent lives as long as the resource group manager, which Trino starts and stops on the coordinator alone. */
public final class AgentFactory implements ResourceGroupConfigurationManagerFactory {
    private final RouterTrust routers;

    public AgentFactory(RouterTrust routers) {
        this.routers = routers;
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

        LiveGroups groups = new LiveGroups();
        Admission admission = new Admission();
        Agent agent = new Agent(
                server,
                new TrinoClient(Integer.parseInt(required(config, TrinoWiring.HTTP_PORT_PROPERTY)), sharedSecret),
                new SettingsFile(Path.of(required(config, TrinoWiring.SETTINGS_FILE_PROPERTY))),
                sharedSecret,
                groups,
                admission,
                routers);
        agent.start();
        return new GroupManager(groups, admission, context.getMemoryPoolManager(), agent::close);
    }

    private static String required(Map<String, String> config, String name) {
        return requireNonNull(config.get(name), () -> "resource-groups.properties lacks " + name);
    }
}
