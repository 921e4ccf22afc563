package dev.roundhouse.spark.acceptance.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.api.audit.HistoryRequest;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.spark.testing.SparkProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built router on loopback, with a table as the operator writes it: one Spark driver in the group etl. */
public final class ManagedRouter implements AutoCloseable {
    private final int port = SparkProcess.freePort();
    private final int tlsPort = SparkProcess.freePort();
    private final Path table;
    private final Path log;
    private final Process process;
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
    }

    public ManagedRouter(Path folder, Table first, int livePort, int peersLivePort) throws IOException {
        table = folder.resolve(livePort + ".json");
        log = folder.resolve(livePort + ".log");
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
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put(LiveChannel.SECRET_VARIABLE, "the routers' secret");
        process = builder.start();
    }

    public ManagedRouter awaitStarted() {
        await().atMost(Duration.ofMinutes(1))
                .failFast(() -> !process.isAlive())
                .untilAsserted(
                        () -> assertThat(Files.readString(log)).contains("is in force", "The router has started"));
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

    public int port() {
        return port;
    }

    public int tlsPort() {
        return tlsPort;
    }

    /** As the kubelet does. */
    public void terminate() {
        process.destroy();
        process.onExit().join();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
