package dev.roundhouse.trino.plugin.agent;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.TrinoSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;

/** The mounted copy of the settings. */
final class SettingsFile {
    private final Path path;
    private List<Object> lastRead = List.of();

    SettingsFile(Path path) {
        this.path = path;
    }

    Optional<TrinoSettings> readIfChanged() throws IOException {
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        // The kubelet updates a mount by pointing a link at a new folder.
        List<Object> stamp = List.of(path.toRealPath(), file.lastModifiedTime(), file.size());
        if (stamp.equals(lastRead)) {
            return Optional.empty();
        }
        String json = Files.readString(path);
        lastRead = stamp;
        return Optional.of(Json.read(json.replaceFirst("^\uFEFF", ""), TrinoSettings.class));
    }
}
