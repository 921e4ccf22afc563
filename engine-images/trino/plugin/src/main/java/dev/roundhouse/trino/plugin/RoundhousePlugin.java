package dev.roundhouse.trino.plugin;

import dev.roundhouse.trino.plugin.agent.AgentFactory;
import dev.roundhouse.trino.plugin.agent.WorkerAgentFactory;
import dev.roundhouse.trino.plugin.catalogs.CatalogReconciler;
import dev.roundhouse.trino.plugin.identity.OperatorAccessControlFactory;
import dev.roundhouse.trino.plugin.identity.RouterTrust;
import dev.roundhouse.trino.plugin.identity.TokenAuthenticatorFactory;
import io.trino.spi.Plugin;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManagerFactory;
import io.trino.spi.security.GroupProviderFactory;
import io.trino.spi.security.HeaderAuthenticatorFactory;
import io.trino.spi.security.SystemAccessControlFactory;
import java.util.List;

public final class RoundhousePlugin implements Plugin {
    private final RouterTrust routers = new RouterTrust();

    @Override
    public Iterable<GroupProviderFactory> getGroupProviderFactories() {
        return List.of(routers);
    }

    @Override
    public Iterable<ResourceGroupConfigurationManagerFactory> getResourceGroupConfigurationManagerFactories() {
        return List.of(new AgentFactory(routers));
    }

    @Override
    public Iterable<HeaderAuthenticatorFactory> getHeaderAuthenticatorFactories() {
        return List.of(new TokenAuthenticatorFactory(routers));
    }

    @Override
    public Iterable<SystemAccessControlFactory> getSystemAccessControlFactories() {
        return List.of(
                new OperatorAccessControlFactory(CatalogReconciler.TRIAL_CATALOG, routers), new WorkerAgentFactory());
    }
}
