package dev.roundhouse.trino.plugin.identity;

import dev.roundhouse.api.live.TrinoWiring;
import io.trino.spi.security.GroupProvider;
import io.trino.spi.security.GroupProviderFactory;
import java.util.Map;
import java.util.Set;

/**
 * What the coordinator knows through routers: whether users must come by one, and the groups of the user of a request.
 * Trino asks for groups by name alone, on the thread that has just authenticated the request. Groups are not
 * remembered beyond that, or what the owner of a view may read would depend on who had last sent a query.
 */
public final class RouterTrust implements GroupProviderFactory {
    private static final ThreadLocal<Map<String, Set<String>>> VOUCHED = ThreadLocal.withInitial(Map::of);

    /** Until the first settings say otherwise. */
    private volatile boolean required = true;

    public void setRequired(boolean required) {
        this.required = required;
    }

    boolean isRequired() {
        return required;
    }

    void vouchedFor(String user, Set<String> groups) {
        VOUCHED.set(Map.of(user, groups));
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    /** Where no router is required, a request can reach a thread without passing the authenticator that resets it. */
    @Override
    public GroupProvider create(Map<String, String> config) {
        return user -> required ? VOUCHED.get().getOrDefault(user, Set.of()) : Set.of();
    }
}
