package dev.roundhouse.e2e.bench.router;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/** trino-gateway, on the JVM's own choice of heap and collector. */
final class Gateway {
    /** Without the short delay, a new backend would wait up to a minute for its first health check. */
    private static final String DEFAULT = """
            serverConfig:
              node.environment: bench
              node.bind-ip: 127.0.0.1
              node.internal-address: 127.0.0.1
              http-server.http.port: %d
            dataStore:
              jdbcUrl: %s
              user: %s
              password: "%s"
              driver: org.postgresql.Driver
            monitor:
              taskDelay: 1s
            """;

    /** Takes the database and the logs out of every request, and lets each client have a backend connection. */
    private static String tune(String configuration) {
        return configuration
                        .replace("serverConfig:\n", """
                        serverConfig:
                          proxy.http-client.max-connections-per-server: 256
                          http-server.log.enabled: false
                          log.levels-file: log.properties
                        """)
                        .replace("dataStore:\n", "dataStore:\n  queryHistoryEnabled: false\n")
                + "databaseCache:\n  enabled: true\n";
    }

    private Gateway() {}

    static Server start(Workspace workspace, URI backend, boolean tuned) throws IOException, InterruptedException {
        Postgres database = Postgres.start(workspace);
        URI origin = Workspace.freeOrigin();
        String configuration =
                DEFAULT.formatted(origin.getPort(), database.jdbcUrl(), database.user(), database.password());
        Files.createFile(
                workspace.folder().resolve("gateway.yaml"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        workspace.write("gateway.yaml", tuned ? tune(configuration) : configuration);
        workspace.write("log.properties", "io.trino.gateway=WARN\n");
        Server server = workspace.serve(
                "gateway",
                origin,
                List.of(
                        "java",
                        "-cp",
                        requireNonNull(System.getProperty("roundhouse.gateway"), "roundhouse.gateway"),
                        "io.trino.gateway.ha.HaGatewayLauncher",
                        "gateway.yaml"));
        String entry = """
                {"name": "stub", "proxyTo": "%s", "active": true, "routingGroup": "adhoc"}
                """.formatted(backend);
        try (Client client = new Client(origin)) {
            server.await(
                    "take a backend",
                    () -> client.post(
                            "/gateway/backend/modify/add", Map.of("Content-Type", "application/json"), entry));
        }
        return server;
    }
}
