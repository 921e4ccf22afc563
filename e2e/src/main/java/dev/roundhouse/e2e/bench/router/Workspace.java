package dev.roundhouse.e2e.bench.router;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A temporary folder and the processes that run in it. Closing it, or the JVM's exit, removes both. */
final class Workspace implements AutoCloseable {
    private final Path folder;
    private final List<Process> processes = new ArrayList<>();
    private boolean closed;

    private Workspace(Path folder) {
        this.folder = folder;
    }

    static Workspace create() throws IOException {
        Workspace workspace = new Workspace(Files.createTempDirectory("roundhouse-bench-"));
        // Under root, nginx's workers and PostgreSQL run as another user.
        Files.setPosixFilePermissions(workspace.folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Runtime.getRuntime().addShutdownHook(new Thread(workspace::close));
        return workspace;
    }

    static URI freeOrigin() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            return URI.create("http://127.0.0.1:" + socket.getLocalPort());
        }
    }

    Path folder() {
        return folder;
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    Server serve(String name, URI origin, List<String> command) throws IOException {
        return new Server(name, origin, start(name, command), log(name));
    }

    /** Runs a program that has to succeed in time, and gives its output. */
    String run(String name, Duration limit, List<String> command) throws IOException, InterruptedException {
        Process process = start(name, command);
        if (!process.waitFor(limit)) {
            throw new IllegalStateException(name + " did not end in " + limit.toSeconds() + " s");
        }
        String output = Files.readString(log(name), ISO_8859_1);
        if (process.exitValue() != 0) {
            throw new IllegalStateException(name + " ended with code " + process.exitValue() + ":\n" + output);
        }
        return output;
    }

    private synchronized Process start(String name, List<String> command) throws IOException {
        if (closed) {
            throw new IllegalStateException("The benchmark is stopping");
        }
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log(name).toFile())
                .start();
        processes.add(process);
        return process;
    }

    private Path log(String name) {
        return folder.resolve(name + ".log");
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        processes.reversed().forEach(Workspace::stop);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void stop(Process process) {
        if (!process.isAlive()) {
            return;
        }
        List<ProcessHandle> children = process.descendants().toList();
        process.destroy();
        process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
        children.forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
