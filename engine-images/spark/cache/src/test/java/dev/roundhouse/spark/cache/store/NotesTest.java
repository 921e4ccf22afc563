package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.store.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotesTest {
    record Count(long hits) {}

    private final TestingStorage storage;

    NotesTest(@TempDir Path folder) {
        storage = new TestingStorage(folder);
    }

    private Notes ofNewDriver() {
        return storage.driver().notes("usage");
    }

    @Test
    void eachDriverSeesTheLastNoteOfTheOthers() throws IOException {
        Notes one = ofNewDriver();
        Notes other = ofNewDriver();
        for (int hits = 1; hits <= 5; hits++) {
            one.put(new Count(hits));
        }
        other.put(new Count(70));
        storage.driver().notes("history").put(new Count(800));

        assertThat(one.ofOtherDrivers(Count.class)).containsExactly(new Count(70));
        assertThat(other.ofOtherDrivers(Count.class)).containsExactly(new Count(5));
        assertThat(storage.files("notes/usage")).hasSize(3);
    }

    @Test
    void anUnreadableNoteHidesNoOther() throws IOException {
        ofNewDriver().put(new Count(1));
        Files.writeString(storage.files("notes").getFirst(), "{");
        ofNewDriver().put(Map.of("hits", "many"));
        ofNewDriver().put(Map.of("hits", 2, "addedLater", true));

        assertThat(ofNewDriver().ofOtherDrivers(Count.class)).containsExactly(new Count(2));
    }

    @Test
    void notesAreLimitedInSizeAndNumber() {
        assertRefused(() -> ofNewDriver().put("x".repeat(Notes.MAX_BYTES)), INVALID, "16 MiB");
        for (int driver = 0; driver <= Notes.MAX_DRIVERS; driver++) {
            ofNewDriver().put(new Count(driver));
            storage.pass(Duration.ofMinutes(1));
        }

        storage.driver().collect();
        assertThat(ofNewDriver().ofOtherDrivers(Count.class))
                .hasSize(Notes.MAX_DRIVERS)
                .doesNotContain(new Count(0));
    }
}
