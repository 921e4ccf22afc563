package dev.roundhouse.api.trino;

import dev.roundhouse.api.common.Api;

/** Validation that the cluster's settings and each role's share. */
final class ConfigRules {
    static final int MAX_PROPERTIES = 256;

    static final String NAMES = "self.all(k, k.matches('" + Api.PROPERTY_PATTERN + "'))";
    static final String NAMES_MESSAGE = "a property's name has only letters, digits, dots, hyphens and underscores";

    private static final String RESERVED =
            "'coordinator', 'discovery.uri', 'discovery.type', 'node.id', 'node.environment', "
                    + "'node.data-dir', 'node.internal-address', 'node-scheduler.include-coordinator', 'plugin.dir', "
                    + "'catalog.management', 'catalog.store', 'management.user', 'catalog.prune.enabled', 'query.dispatcher-query-pool-size', 'access-control.config-files', "
                    + "'header-authenticator.config-files', 'internal-communication.shared-secret', "
                    + "'internal-communication.https.required', 'http-server.http.enabled', 'http-server.http.port', "
                    + "'http-server.process-forwarded', 'http-server.authentication.type', "
                    + "'http-server.authentication.allow-insecure-over-http', 'protocol.v1.alternate-header-name', "
                    + "'http-server.authentication.header.user-mapping.pattern', 'http-server.authentication.header.user-mapping.file', "
                    + "'node.bind-ip', 'log.levels-file', 'http-server.https.enabled', 'http-server.https.port', 'http-server.https.keystore.path'";

    static final String NOT_RESERVED = "[" + RESERVED + "].all(k, !(k in self))";
    static final String NOT_RESERVED_MESSAGE = "these properties are the operator's to set: " + RESERVED;

    private static final String OUR_FILES =
            "'config.properties', 'node.properties', 'jvm.config', 'log.properties', 'secrets.toml', "
                    + "'resource-groups.properties', 'access-control.properties', 'header-authenticator.properties'";

    static final String NOT_OUR_FILES = "[" + OUR_FILES + "].all(k, !(k in self))";
    static final String NOT_OUR_FILES_MESSAGE = "these files are the operator's to write: " + OUR_FILES;

    /** Each option is a line of jvm.config. */
    static final String JVM_OPTION = "^-[^\\r\\n]+$";

    static final String RESOURCES_DESCRIPTION =
            "CPU and memory. Trino's heap and memory settings follow from limits.memory, "
                    + "which is requests.memory when absent, or else 4Gi. All of it is requested unless requests.memory says less.";

    private ConfigRules() {}
}
