package dev.roundhouse.e2e.bench.router;

import dev.roundhouse.e2e.support.Command;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** An empty database server of the benchmark's own, with the default settings. */
record Postgres(String jdbcUrl, String user, String password) {
    static Postgres start(Workspace workspace) throws IOException, InterruptedException {
        String password = UUID.randomUUID().toString();
        Path home = Files.createDirectory(
                workspace.folder().resolve("postgres"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Path passwordFile = Files.writeString(home.resolve("password"), password);
        List<String> as = List.of();
        if (Files.getAttribute(home, "unix:uid").equals(0)) {
            // PostgreSQL refuses to run as root.
            as = List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups");
            Command.check("chown", "nobody", home.toString(), passwordFile.toString());
        }
        String data = "--pgdata=" + home.resolve("data");
        // SCRAM would burden a gateway that opens a connection for each query.
        workspace.run(
                "initdb",
                Duration.ofMinutes(2),
                command(
                        as,
                        "initdb",
                        data,
                        "-Ugateway",
                        "-Amd5",
                        "--pwfile=" + passwordFile,
                        "--no-locale",
                        "-EUTF8",
                        "-N"));

        URI origin = Workspace.freeOrigin();
        String port = "-p" + origin.getPort();
        workspace
                .serve(
                        "postgres",
                        origin,
                        command(
                                as,
                                "postgres",
                                "-D" + home.resolve("data"),
                                "-h127.0.0.1",
                                port,
                                "--unix_socket_directories="))
                .await("start", () -> Command.check("pg_isready", "-h127.0.0.1", port));
        return new Postgres("jdbc:postgresql://" + origin.getAuthority() + "/postgres", "gateway", password);
    }

    private static List<String> command(List<String> prefix, String... words) {
        return Stream.concat(prefix.stream(), Stream.of(words)).toList();
    }
}
