package dev.roundhouse.trino.plugin.secrets;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import io.airlift.spi.secrets.SecretProvider;
import io.airlift.spi.secrets.SecretProviderFactory;
import io.airlift.spi.secrets.SecretsPlugin;
import java.net.URI;
import java.util.List;
import java.util.Map;

public final class RoundhouseSecretsPlugin implements SecretsPlugin, SecretProviderFactory {
    @Override
    public List<SecretProviderFactory> getSecretProviderFactories() {
        return List.of(this);
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public SecretProvider createSecretProvider(Map<String, String> config) {
        String agent = requireNonNull(config.get(TrinoWiring.AGENT_URI_PROPERTY), "The agent's URI is not set");
        return new AgentSecretProvider(URI.create(agent), SharedSecret.fromEnvironment());
    }
}
