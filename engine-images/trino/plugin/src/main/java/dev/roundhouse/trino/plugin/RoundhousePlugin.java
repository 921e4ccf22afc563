package dev.roundhouse.trino.plugin;

import dev.roundhouse.trino.plugin.access.AccessControlFactory;
import dev.roundhouse.trino.plugin.access.AuditGuard;
import dev.roundhouse.trino.plugin.access.LiveRules;
import dev.roundhouse.trino.plugin.access.OffloadGuard;
import dev.roundhouse.trino.plugin.activity.PinnedQueries;
import dev.roundhouse.trino.plugin.agent.AgentFactory;
import dev.roundhouse.trino.plugin.agent.WorkerAgentFactory;
import dev.roundhouse.trino.plugin.audit.QueryLog;
import dev.roundhouse.trino.plugin.catalogs.CatalogReconciler;
import dev.roundhouse.trino.plugin.catalogs.QueryDoor;
import dev.roundhouse.trino.plugin.functions.FunctionConnectorFactory;
import dev.roundhouse.trino.plugin.functions.FunctionStore;
import dev.roundhouse.trino.plugin.identity.OperatorRules;
import dev.roundhouse.trino.plugin.identity.RouterTrust;
import dev.roundhouse.trino.plugin.identity.TokenAuthenticatorFactory;
import io.prometheus.client.CollectorRegistry;
import io.trino.spi.Plugin;
import io.trino.spi.connector.ConnectorFactory;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManagerFactory;
import io.trino.spi.security.GroupProviderFactory;
import io.trino.spi.security.HeaderAuthenticatorFactory;
import io.trino.spi.security.SystemAccessControlFactory;
import java.time.InstantSource;
import java.util.List;

public final class RoundhousePlugin implements Plugin {
    private final RouterTrust routers = new RouterTrust();
    private final LiveRules access = new LiveRules(InstantSource.system());
    private final QueryDoor door = new QueryDoor(InstantSource.system());
    private final PinnedQueries pinned = new PinnedQueries(InstantSource.system());
    private final FunctionStore functions = new FunctionStore();
    private final CollectorRegistry metrics = new CollectorRegistry();
    private final QueryLog log = new QueryLog(metrics, InstantSource.system());
    private final AuditGuard guard = new AuditGuard();
    private final OffloadGuard offloads = new OffloadGuard();

    @Override
    public Iterable<ConnectorFactory> getConnectorFactories() {
        return List.of(new FunctionConnectorFactory(functions));
    }

    @Override
    public Iterable<GroupProviderFactory> getGroupProviderFactories() {
        return List.of(routers);
    }

    @Override
    public Iterable<ResourceGroupConfigurationManagerFactory> getResourceGroupConfigurationManagerFactories() {
        return List.of(new AgentFactory(routers, access, door, pinned, functions, guard, offloads, log, metrics));
    }

    @Override
    public Iterable<HeaderAuthenticatorFactory> getHeaderAuthenticatorFactories() {
        return List.of(new TokenAuthenticatorFactory(routers));
    }

    @Override
    public Iterable<SystemAccessControlFactory> getSystemAccessControlFactories() {
        return List.of(
                new AccessControlFactory(
                        new OperatorRules(CatalogReconciler.TRIAL_CATALOG, routers),
                        access,
                        door,
                        pinned,
                        guard,
                        offloads,
                        log),
                new WorkerAgentFactory());
    }
}
