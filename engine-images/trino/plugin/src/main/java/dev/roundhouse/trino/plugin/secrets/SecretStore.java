package dev.roundhouse.trino.plugin.secrets;

import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Every secret value that this coordinator has used. None is forgotten, as a query can outlive its catalog. */
public final class SecretStore {
    private final SharedSecret sharedSecret;
    private final Map<String, String> values = new ConcurrentHashMap<>();

    public SecretStore(SharedSecret sharedSecret) {
        this.sharedSecret = sharedSecret;
    }

    /** Remembers a value, and returns the text that stands for it in a catalog property. */
    public String referenceTo(String value) {
        String id = sharedSecret.idOf(value);
        values.put(id, value);
        return "${" + TrinoWiring.PLUGIN_NAME + ":" + id + "}";
    }

    public List<String> values() {
        return List.copyOf(values.values());
    }

    public SecretRequest.SecretReply answer(SecretRequest request) {
        return new SecretRequest.SecretReply(values.get(request.id()));
    }
}
