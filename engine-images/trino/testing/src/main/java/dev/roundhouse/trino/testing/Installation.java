package dev.roundhouse.trino.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** A Trino home of one process's own, so that it can have its own plugins. Jars are links into the build's home. */
final class Installation {
    private final Path directory;

    Installation(int version) throws IOException {
        Path shared = sharedHome(version);
        directory = Files.createTempDirectory("trino-" + version + "-");
        // The launcher finds its home from its real path, so it can't be a link.
        try (Stream<Path> files = Files.walk(shared.resolve("bin"))) {
            for (Path file : files.toList()) {
                Files.copy(file, directory.resolve(shared.relativize(file)));
            }
        }
        Files.createSymbolicLink(directory.resolve("lib"), shared.resolve("lib"));
        for (String folder : List.of("plugin", "secrets-plugin")) {
            Files.createDirectory(directory.resolve(folder));
            try (Stream<Path> plugins = Files.list(shared.resolve(folder))) {
                for (Path plugin : plugins.toList()) {
                    link(shared.relativize(plugin).toString(), plugin);
                }
            }
        }
    }

    static Path sharedHome(int version) {
        String root = requireNonNull(System.getProperty("roundhouse.root"), "Set -Droundhouse.root to the repository");
        Path home = Path.of(root, "engine-images/trino/distributions", String.valueOf(version), "target/home");
        if (!Files.isDirectory(home)) {
            throw new IllegalStateException(
                    "No Trino %s at %s. `mvn package` lays out %s".formatted(version, home, TrinoProcess.VERSIONS));
        }
        return home.toAbsolutePath();
    }

    Path resolve(String path) {
        return directory.resolve(path);
    }

    /** Makes a plugin folder out of a folder of jars, or out of one jar. */
    void link(String folder, Path jars) throws IOException {
        Path link = resolve(folder);
        if (Files.isRegularFile(jars)) {
            link = Files.createDirectory(link).resolve(jars.getFileName());
        }
        Files.createSymbolicLink(link, jars.toRealPath());
    }

    void writeEtc(String name, String text) throws IOException {
        Path file = resolve("etc").resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(file, text);
    }

    void writeEtc(String name, Map<String, String> values) throws IOException {
        Properties properties = new Properties();
        properties.putAll(values);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        properties.store(text, null);
        writeEtc(name, text.toString(ISO_8859_1));
    }

    void delete() throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
