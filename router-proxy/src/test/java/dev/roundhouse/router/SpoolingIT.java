package dev.roundhouse.router;

import static dev.roundhouse.router.Queries.connect;
import static dev.roundhouse.router.RouterProcess.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.trino.testing.TrinoProcess;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The spooling protocol from end to end: JDBC, the router, a real coordinator, and S3Proxy over a folder. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class SpoolingIT {
    private static final int ROWS = 500_000;
    private static final String DOWNLOAD = "/cluster/a/v1/spooled/download/";
    private static final String ACKNOWLEDGE = "/cluster/a/v1/spooled/ack/";
    private static final String ACCESS_KEY = "trino";
    private static final String SECRET_KEY = "a-secret-for-tests";

    private final Vertx vertx = Vertx.vertx();
    private final Set<String> servedPaths = ConcurrentHashMap.newKeySet();
    private final Set<String> storedObjects = ConcurrentHashMap.newKeySet();
    private Path bucket;
    private Process store;
    private TrinoProcess trino;
    private RouterProcess router;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        bucket = Files.createDirectories(folder.resolve("buckets/segments"));
        int storePort = TrinoProcess.freePort();
        Path storeLog = folder.resolve("s3proxy.log");
        store = launchStore(folder, storePort, storeLog);
        trino = spoolingCoordinator(storePort).start();
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(storeLog).content().contains("Started Server"));
        router = RouterProcess.alone(
                Files.writeString(folder.resolve("router.yaml"), Manifests.withSpec("""
                groups: [{name: all, external: [{name: a, url: "%s"}]}]
                rules: [{name: all, route: all}]
                """.formatted(trino.uri()))));
    }

    @AfterEach
    void stop() {
        vertx.close().await();
        if (router != null) {
            router.close();
        }
        if (trino != null) {
            trino.close();
        }
        if (store != null) {
            store.destroyForcibly().onExit().join();
        }
    }

    @Test
    void jdbcDownloadsAndAcknowledgesEverySegmentThroughTheRouter() throws IOException, SQLException {
        String sql = "SELECT n, 'row ' || CAST(n AS varchar) FROM TABLE(sequence(1, %d)) AS t(n)".formatted(ROWS);
        try (Connection connection = connect(startRecordingRelay(), "user=ana");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            BitSet seen = new BitSet();
            while (rows.next()) {
                int number = rows.getInt(1);
                assertThat(number).isBetween(1, ROWS);
                assertThat(rows.getString(2)).isEqualTo("row " + number);
                assertThat(seen.get(number)).as("row %d came before", number).isFalse();
                seen.set(number);
            }
            assertThat(seen.cardinality()).isEqualTo(ROWS);

            List<String> downloaded = segments(DOWNLOAD);
            assertThat(downloaded).hasSizeGreaterThan(1);
            // An upload in progress is a file too.
            assertThat(storedObjects).hasSizeGreaterThanOrEqualTo(downloaded.size());
            // The driver acknowledges in the background.
            await().atMost(PATIENCE)
                    .untilAsserted(
                            () -> assertThat(segments(ACKNOWLEDGE)).containsExactlyInAnyOrderElementsOf(downloaded));
        }
        assertThat(bucket).isEmptyDirectory();
        assertThat(router.log()).doesNotContain("/v1/spooled/", "ERROR", "\tat ");
    }

    private List<String> segments(String prefix) {
        return servedPaths.stream()
                .filter(path -> path.startsWith(prefix))
                .map(path -> path.substring(prefix.length()))
                .toList();
    }

    /** The router logs no paths, so this notes those it answers with 200, and what the bucket holds at the time. */
    private int startRecordingRelay() {
        HttpClientAgent client = vertx.createHttpClient();
        return vertx.createHttpServer()
                .requestHandler(request -> request.body()
                        .compose(body -> client.request(request.method(), router.port(), "127.0.0.1", request.uri())
                                .compose(outgoing -> {
                                    outgoing.headers().addAll(request.headers());
                                    return outgoing.send(body);
                                }))
                        .onFailure(_ -> request.connection().close())
                        .onSuccess(incoming -> {
                            if (incoming.statusCode() == 200) {
                                servedPaths.add(request.path());
                                storedObjects.addAll(List.of(bucket.toFile().list()));
                            }
                            request.response()
                                    .setStatusCode(incoming.statusCode())
                                    .headers()
                                    .addAll(incoming.headers());
                            request.response().send(incoming);
                        }))
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }

    private static Process launchStore(Path folder, int port, Path log) throws IOException {
        Files.writeString(folder.resolve("s3proxy.properties"), """
                s3proxy.endpoint=http://127.0.0.1:%d
                s3proxy.authorization=aws-v4
                s3proxy.identity=%s
                s3proxy.credential=%s
                # It can't encrypt with a segment's key. Trino still demands that key of the client, in headers.
                s3proxy.ignore-unknown-headers=true
                jclouds.provider=filesystem
                jclouds.filesystem.basedir=buckets
                """.formatted(port, ACCESS_KEY, SECRET_KEY));
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-Xmx128m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        System.getProperty("s3proxy.jar"),
                        "--properties",
                        "s3proxy.properties")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    private static TrinoProcess.Builder spoolingCoordinator(int storePort) {
        Path plugin = Path.of(
                System.getProperty("roundhouse.root"),
                "engine-images/trino/distributions/476/target/home.optional/spooling-filesystem");
        return TrinoProcess.coordinator(476)
                .plugin("spooling-filesystem", plugin)
                .config("http-server.process-forwarded", "true")
                .config("protocol.spooling.enabled", "true")
                .config("protocol.spooling.retrieval-mode", "COORDINATOR_PROXY")
                .config(
                        "protocol.spooling.shared-secret-key",
                        Base64.getEncoder().encodeToString(new byte[32]))
                .config("protocol.spooling.initial-segment-size", "1MB")
                .config("protocol.spooling.max-segment-size", "2MB")
                .environment("AWS_EC2_METADATA_DISABLED", "true")
                .properties(
                        "spooling-manager.properties",
                        Map.of(
                                "spooling-manager.name", "filesystem",
                                "fs.s3.enabled", "true",
                                "fs.location", "s3://segments/",
                                "fs.layout", "SIMPLE",
                                // Leaves an acknowledgement as the only thing that deletes a segment.
                                "fs.segment.pruning.enabled", "false",
                                "s3.endpoint", "http://127.0.0.1:" + storePort,
                                "s3.path-style-access", "true",
                                "s3.region", "us-east-1",
                                "s3.aws-access-key", ACCESS_KEY,
                                "s3.aws-secret-key", SECRET_KEY));
    }
}
