package dev.roundhouse.trino.plugin.identity;

import dev.roundhouse.api.live.TrinoWiring;
import io.trino.spi.security.GroupProvider;
import io.trino.spi.security.GroupProviderFactory;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * What the coordinator knows through routers: whether users must come by one, and which groups each was in when last
 * vouched for. Trino asks for a user's groups by name alone, just after it has authenticated the request.
 */
public final class RouterTrust implements GroupProviderFactory {
    private static final int MAX_USERS = 100_000;

    private final Map<String, Set<String>> groups = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Set<String>> eldest) {
            return size() > MAX_USERS;
        }
    });

    /** Until the first settings say otherwise. */
    private volatile boolean required = true;

    public void setRequired(boolean required) {
        this.required = required;
        if (!required) {
            groups.clear(); // anyone can now claim any name
        }
    }

    boolean isRequired() {
        return required;
    }

    void vouchedFor(String user, Set<String> userGroups) {
        groups.put(user, userGroups);
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public GroupProvider create(Map<String, String> config) {
        return user -> groups.getOrDefault(user, Set.of());
    }
}
