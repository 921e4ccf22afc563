package dev.roundhouse.spark.testing;

import static com.google.common.base.Preconditions.checkState;

import dev.roundhouse.api.audit.HistoryRequest;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import io.trino.jdbc.TrinoDriver;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built router on loopback, with a table as the operator writes it: one Spark driver in the group etl. */
public final class ManagedRouter implements AutoCloseable {
    private final int port = SparkProcess.freePort();
    private final int tlsPort = SparkProcess.freePort();
    private final Path table;
    private final Daemon process;
    private long revision;

    /** The spec is JSON with single quotes. */
    public record Table(
            String spec,
            Map<String, String> credentials,
            SparkProcess driver,
            boolean accepting,
            @Nullable Offload offload,
            List<ManagedBackend> others) {
        public Table(String spec, Map<String, String> credentials, SparkProcess driver, boolean accepting) {
            this(spec, credentials, driver, accepting, null, List.of());
        }

        /** All goes to the driver, which offloads to one Trino. The catalogs have Trino's names, by Spark's. */
        public static Table offloading(SparkProcess driver, URI trino, Map<String, String> catalogs) {
            return new Table(
                    "{'authentication': {'type': 'None'}, 'rules': [{'name': 'all', 'route': 'etl'}]}",
                    Map.of(),
                    driver,
                    true,
                    new Offload("adhoc", null, catalogs, Map.of()),
                    List.of(new ManagedBackend("adhoc-1", "adhoc", trino.toString(), true, 1, null, null, null, null)));
        }
    }

    public ManagedRouter(Path folder, Table first, int livePort, int peersLivePort) throws IOException {
        table = folder.resolve(livePort + ".json");
        write(first);
        Path jar = Path.of(System.getProperty("roundhouse.root"), "router-proxy/target/roundhouse-router.jar");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Xmx128m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                jar.toString()));
        Map.of(
                        "--managed",
                        table,
                        "--bind",
                        "127.0.0.1",
                        "--address",
                        "127.0.0.1",
                        "--port",
                        port,
                        "--tls-port",
                        tlsPort,
                        "--live-port",
                        livePort,
                        "--metrics-port",
                        SparkProcess.freePort(),
                        "--peers",
                        "127.0.0.1:" + peersLivePort)
                .forEach((option, value) -> command.addAll(List.of(option, value.toString())));
        process = new Daemon(
                Folders.create("roundhouse-router-"),
                command,
                Map.of(LiveChannel.SECRET_VARIABLE, "the routers' secret"));
    }

    public ManagedRouter awaitStarted() {
        process.await("the router", () -> process.log().contains("The router has started"));
        process.await("its table", () -> {
            String log = process.log();
            checkState(!log.contains("Refused a routing table"), "%s", log);
            return log.contains("is in force");
        });
        return this;
    }

    public void write(Table next) throws IOException {
        String secret = next.driver().sharedSecret();
        ManagedBackend backend = new ManagedBackend(
                "etl-1",
                "etl",
                next.driver().uri().toString(),
                next.accepting(),
                1,
                next.credentials().isEmpty() ? null : RouterIdentity.token(secret),
                null,
                RouterIdentity.rulingKey(secret),
                new RoutingTable.History(next.driver().liveUri().toString(), HistoryRequest.key(secret)),
                next.offload());
        String json = Json.write(Map.of(
                "revision", ++revision,
                "spec", Json.read(next.spec().replace('\'', '"'), Map.class),
                "credentials", next.credentials(),
                "backends",
                        Stream.concat(Stream.of(backend), next.others().stream())
                                .toList(),
                "heldGroups", List.of(),
                "sparkGroups", List.of("etl")));
        Files.move(Files.writeString(table.resolveSibling("next"), json), table, StandardCopyOption.ATOMIC_MOVE);
    }

    /** With these properties of Trino's JDBC driver. */
    public Connection connect(Map<String, String> values) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(values);
        return new TrinoDriver().connect("jdbc:trino://127.0.0.1:" + port, properties);
    }

    public int port() {
        return port;
    }

    public int tlsPort() {
        return tlsPort;
    }

    /** As the kubelet does. */
    public void terminate() {
        process.terminate();
    }

    @Override
    public void close() {
        process.close();
    }
}
