package dev.roundhouse.trino.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * A real Trino node on loopback, started by its own launcher. A coordinator runs queries itself unless
 * {@code node-scheduler.include-coordinator} is set to false, and has no catalog until it is given one.
 */
public final class TrinoProcess implements AutoCloseable {
    public static final List<Integer> VERSIONS = List.of(476, 483);

    private static final Duration START_TIMEOUT = Duration.ofMinutes(5);
    private static final int TAIL_CHARACTERS = 6000;

    private final Installation installation;
    private final URI uri;
    private final String nodeId;
    private final Map<String, String> environment;
    private final Thread exitHook = new Thread(this::kill);
    private volatile Process process;
    private int logStart;

    private TrinoProcess(Installation installation, Builder builder) {
        this.installation = installation;
        uri = builder.uri();
        nodeId = builder.nodeId;
        environment = Map.copyOf(builder.environment);
        process = launch();
        Runtime.getRuntime().addShutdownHook(exitHook);
    }

    public static Builder coordinator(int version) {
        Builder builder = new Builder(version, "coordinator");
        return builder.config("coordinator", "true")
                .config("discovery.uri", builder.uri().toString());
    }

    public static Builder worker(int version, URI coordinator) {
        return new Builder(version, "worker")
                .config("coordinator", "false")
                .config("discovery.uri", coordinator.toString());
    }

    /**
     * A port that nothing listens on. It lies below the range that systems give to outgoing connections, one of which
     * could otherwise take it while Trino starts.
     */
    public static int freePort() {
        IOException refusal = new IOException();
        for (int port : new Random().ints(100, 12_000, 30_000).toArray()) {
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException e) {
                refusal = e;
            }
        }
        throw new UncheckedIOException("No free port", refusal);
    }

    public URI uri() {
        return uri;
    }

    public String nodeId() {
        return nodeId;
    }

    /** All that the node has printed, across restarts. */
    public String log() {
        try {
            return new String(Files.readAllBytes(installation.resolve("output.log")), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until the node has started. If it doesn't, closes it and fails with the end of its log. */
    public TrinoProcess awaitStarted() {
        Instant deadline = Instant.now().plus(START_TIMEOUT);
        try {
            while (log().indexOf("======== SERVER STARTED ========", logStart) < 0) {
                if (process.waitFor(200, TimeUnit.MILLISECONDS)) {
                    throw abandon("exited with code " + process.exitValue());
                }
                if (Instant.now().isAfter(deadline)) {
                    throw abandon("did not start in " + START_TIMEOUT);
                }
            }
            return this;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw abandon("was still starting at an interrupt");
        }
    }

    /** Ends the process at once, as a crash would. {@link #restart} brings it back. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Sends SIGTERM, as the kubelet does, and waits for the process to end. */
    public void terminate() {
        process.destroy();
        process.onExit().join();
    }

    /** Kills the node if it runs, and starts it on the same port with the same files. */
    public void restart() {
        kill();
        logStart = log().length();
        process = launch();
        awaitStarted();
    }

    @Override
    public void close() {
        kill();
        try {
            if (Runtime.getRuntime().removeShutdownHook(exitHook)) {
                installation.delete();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private IllegalStateException abandon(String what) {
        String log = log();
        close();
        return new IllegalStateException("Trino %s %s:%n%s"
                .formatted(nodeId, what, log.substring(Math.max(0, log.length() - TAIL_CHARACTERS))));
    }

    private Process launch() {
        ProcessBuilder command = new ProcessBuilder(
                        installation.resolve("bin/launcher").toString(),
                        "run",
                        "--jvm-dir",
                        System.getProperty("java.home"),
                        "--data-dir",
                        installation.resolve("data").toString())
                .redirectErrorStream(true)
                .redirectOutput(
                        Redirect.appendTo(installation.resolve("output.log").toFile()));
        command.environment().putAll(environment);
        try {
            return command.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static final class Builder {
        private final int version;
        private final int port = freePort();
        private final Map<String, Map<String, String>> propertiesFiles = new HashMap<>();
        private final Map<String, String> otherFiles = new HashMap<>();
        private final Map<String, String> environment = new HashMap<>();
        private final Map<String, Path> pluginFolders = new HashMap<>();
        private final List<String> jvmOptions = new ArrayList<>(List.of(
                "-Xmx1G",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=256M",
                "-XX:+ExitOnOutOfMemoryError",
                "-Djdk.attach.allowAttachSelf=true",
                "--add-modules=jdk.incubator.vector"));
        private String nodeId;

        private Builder(int version, String role) {
            this.version = version;
            nodeId = role + "-" + port;
            config("http-server.http.port", String.valueOf(port));
            config("http-server.log.enabled", "false");
            // With static catalogs, 476 fails queries until the node has announced them, some time after it starts.
            config("catalog.management", "dynamic");
            properties(
                    "node.properties",
                    Map.of(
                            "node.environment", "test",
                            "node.bind-ip", "127.0.0.1",
                            "node.internal-address", "127.0.0.1"));
        }

        /** Where the node will listen. */
        public URI uri() {
            return URI.create("http://127.0.0.1:" + port);
        }

        public Builder nodeId(String nodeId) {
            this.nodeId = nodeId;
            return this;
        }

        public Builder config(String name, String value) {
            return properties("config.properties", Map.of(name, value));
        }

        /** Adds a catalog that a coordinator has from the start. */
        public Builder catalog(String name, String connector) {
            return properties("catalog/" + name + ".properties", Map.of("connector.name", connector));
        }

        /** Adds to a properties file in the etc folder. */
        public Builder properties(String file, Map<String, String> values) {
            propertiesFiles.computeIfAbsent(file, _ -> new HashMap<>()).putAll(values);
            return this;
        }

        public Builder etcFile(String file, String text) {
            otherFiles.put(file, text);
            return this;
        }

        public Builder jvmOption(String option) {
            jvmOptions.add(option);
            return this;
        }

        /** Gives the JVM its optimizing compiler and its default collector, as a benchmark needs. */
        public Builder fullSpeed() {
            jvmOptions.removeAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
            return this;
        }

        public Builder environment(String name, String value) {
            environment.put(name, value);
            return this;
        }

        /** Adds a plugin from one jar or a folder of them. */
        public Builder plugin(String name, Path jars) {
            pluginFolders.put("plugin/" + name, jars);
            return this;
        }

        /** Adds one of Trino's own that the build unpacks beside the server, such as iceberg. */
        public Builder optionalPlugin(String name) {
            return plugin(
                    name,
                    Installation.sharedHome(version)
                            .resolveSibling("home.optional")
                            .resolve(name));
        }

        public Builder secretsPlugin(String name, Path jars) {
            pluginFolders.put("secrets-plugin/" + name, jars);
            return this;
        }

        public TrinoProcess start() {
            return launch().awaitStarted();
        }

        /** Starts the node without waiting for it, so that several can start side by side. */
        public TrinoProcess launch() {
            properties("node.properties", Map.of("node.id", nodeId));
            try {
                Installation installation = new Installation(version);
                installation.writeEtc("jvm.config", String.join("\n", jvmOptions) + "\n");
                for (var file : propertiesFiles.entrySet()) {
                    installation.writeEtc(file.getKey(), file.getValue());
                }
                for (var file : otherFiles.entrySet()) {
                    installation.writeEtc(file.getKey(), file.getValue());
                }
                for (var folder : pluginFolders.entrySet()) {
                    installation.link(folder.getKey(), folder.getValue());
                }
                return new TrinoProcess(installation, this);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
