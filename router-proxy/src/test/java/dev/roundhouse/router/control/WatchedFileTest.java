package dev.roundhouse.router.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchedFileTest {
    @TempDir
    Path folder;

    @Test
    void passesOverAFileThatIsStillBeingWritten() throws IOException {
        Path path = Files.writeString(folder.resolve("file"), "old");
        WatchedFile file = new WatchedFile(path);
        Files.writeString(path, "ne");
        assertThat(file.poll()).isEmpty();
        Files.writeString(path, "new");
        assertThat(settled(file).bytes()).asString(UTF_8).isEqualTo("new");
        assertThat(file.poll()).isEmpty();
    }

    @Test
    void followsASwappedLink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Files.writeString(folder.resolve("a"), "old"));
        WatchedFile file = new WatchedFile(link);
        Files.move(
                Files.createSymbolicLink(folder.resolve("next"), Files.writeString(folder.resolve("b"), "new")),
                link,
                ATOMIC_MOVE);
        assertThat(settled(file).bytes()).asString(UTF_8).isEqualTo("new");
        Files.delete(link);
        assertThatThrownBy(settled(file)::bytes).hasMessage("there is no such file");
    }

    private static WatchedFile.Content settled(WatchedFile file) {
        assertThat(file.poll()).isEmpty();
        return file.poll().orElseThrow();
    }
}
