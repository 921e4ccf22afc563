package dev.roundhouse.api.live;

import java.util.List;
import java.util.Map;

/**
 * The configuration that puts the Roundhouse plugin to work in a stock Trino. The operator renders it into pods, and
 * the plugin's tests into real processes. Every node also needs {@link LiveChannel#SECRET_VARIABLE} in its
 * environment, and the plugin's jar in a folder under both {@code plugin/} and {@code secrets-plugin/}.
 *
 * @param coordinatorHost where this node reaches the coordinator
 * @param httpPort the coordinator's HTTP port
 * @param settingsFile where the coordinator finds its {@link TrinoSettings} when it starts
 */
public record TrinoWiring(
        boolean coordinator, String coordinatorHost, int httpPort, int livePort, String settingsFile) {
    /** Where the add-on image keeps the plugin. */
    public static final String JAR_IN_IMAGE = "/opt/roundhouse/roundhouse-trino-plugin.jar";

    private static final String SHARED_SECRET = "${ENV:" + LiveChannel.SECRET_VARIABLE + "}";

    /** Properties files of the etc folder, by name. Other settings may be added to them. */
    public Map<String, Map<String, String>> propertiesFiles() {
        return Map.of("config.properties", Map.of("internal-communication.shared-secret", SHARED_SECRET));
    }

    /** Further files of the etc folder, by name. */
    public Map<String, String> otherFiles() {
        return Map.of();
    }

    /** Lines for jvm.config. */
    public List<String> jvmOptions() {
        return List.of();
    }
}
