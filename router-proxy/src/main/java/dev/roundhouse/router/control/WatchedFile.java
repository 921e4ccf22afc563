package dev.roundhouse.router.control;

import com.google.common.collect.Maps;
import dev.roundhouse.router.manifest.InvalidManifestException;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices changes by reading the file, which works whether it is rewritten, renamed over, or behind a link that is
 * swapped. New content must be seen twice, so that a file caught halfway through being written is passed over.
 */
final class WatchedFile {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedFile.class);
    private static final Duration INTERVAL = Duration.ofMillis(250);
    private static final String MISSING = "there is no such file";

    private final Path path;
    private Map<Path, Content> delivered = new HashMap<>();
    private Map<Path, Content> seen = Map.of();

    WatchedFile(Path path) {
        this.path = path;
        delivered.put(path, read(path));
    }

    Content content() {
        return companion(path);
    }

    /** Reads another file, a change of which counts from now on as a change of this one. */
    Content companion(Path other) {
        return delivered.computeIfAbsent(other, WatchedFile::read);
    }

    /** Returns the content if it has changed, and is as it was at the last call. */
    Optional<Content> poll() {
        Map<Path, Content> before = seen;
        seen = Maps.toMap(delivered.keySet(), WatchedFile::read);
        if (!seen.equals(before) || seen.equals(delivered)) {
            return Optional.empty();
        }
        delivered = new HashMap<>(seen);
        return Optional.of(content());
    }

    void watch(Vertx vertx, Consumer<Content> listener) {
        vertx.setTimer(
                INTERVAL.toMillis(),
                _ -> vertx.executeBlocking(() -> {
                            poll().ifPresent(listener);
                            return path;
                        })
                        .onFailure(failure -> LOG.error("Could not reload {}", path, failure))
                        .onComplete(_ -> watch(vertx, listener)));
    }

    private static Content read(Path path) {
        try {
            return new Content(ByteBuffer.wrap(Files.readAllBytes(path)), null);
        } catch (IOException e) {
            String problem = switch (e) {
                case NoSuchFileException _ -> MISSING;
                case AccessDeniedException _ -> "permission to read the file is denied";
                default -> "the file can't be read: " + e.getMessage();
            };
            return new Content(ByteBuffer.allocate(0), problem);
        }
    }

    record Content(ByteBuffer buffer, @Nullable String problem) {
        boolean isMissing() {
            return MISSING.equals(problem);
        }

        /** Throws {@link InvalidManifestException} if the file could not be read. */
        byte[] bytes() {
            if (problem != null) {
                throw new InvalidManifestException(problem);
            }
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(0, bytes);
            return bytes;
        }
    }
}
