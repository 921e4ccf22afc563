package dev.roundhouse.spark.cache.store;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.spark.cache.model.CacheException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Small documents of one kind, of which each driver keeps one. Both methods wait for the location. */
public final class Notes {
    public static final int MAX_BYTES = 16 << 20;
    static final int MAX_DRIVERS = 16;

    private static final Logger LOG = LoggerFactory.getLogger(Notes.class);
    private static final String FOLDER = "notes";
    private static final Pattern KIND = Pattern.compile("[a-z][a-z0-9-]*");
    private static final Pattern NOTE =
            Pattern.compile("(driver-" + Location.RANDOM + ")\\.[0-9]{19}\\." + Location.RANDOM + "\\.json");

    private final String driver = "driver-" + Location.random();
    private final Location location;
    private final String folder;
    private final Journal<JsonNode> journal;

    Notes(Location location, String kind) {
        checkArgument(KIND.matcher(kind).matches(), "Not a kind of note: %s", kind);
        this.location = location;
        this.folder = FOLDER + "/" + kind;
        this.journal = new Journal<>(location, folder, JsonNode.class);
    }

    static List<String> kinds(Location location) {
        return location.list(location.path(FOLDER)).stream()
                .filter(FileStatus::isDirectory)
                .map(kind -> kind.getPath().getName())
                .filter(KIND.asMatchPredicate())
                .toList();
    }

    /** Replaces this driver's. */
    public synchronized void put(Object document) {
        if (EntryFormat.json(document).length > MAX_BYTES) {
            throw new CacheException(INVALID, "A note in " + folder + " may take " + (MAX_BYTES >> 20) + " MiB.");
        }
        journal.write(driver, journal.remembered().get(driver), EntryFormat.JSON.valueToTree(document), 0);
    }

    /** Of drivers past and present. One that can't be read is left out. */
    public <T> List<T> ofOtherDrivers(Class<T> type) {
        var heads = new TreeMap<>(journal.read());
        heads.remove(driver);
        var reader = EntryFormat.JSON.readerFor(type).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        List<T> documents = new ArrayList<>();
        for (var head : heads.values()) {
            try {
                documents.add(reader.readValue(head.orThrow()));
            } catch (IOException | CacheException e) {
                LOG.debug("Passed over {}", head.last(), e);
            }
        }
        return documents;
    }

    void collect() {
        List<FileStatus> newestFirst = new ArrayList<>(location.list(location.path(folder)));
        newestFirst.sort(
                Comparator.comparingLong(FileStatus::getModificationTime).reversed());
        Set<String> kept = new HashSet<>();
        for (FileStatus file : newestFirst) {
            var note = NOTE.matcher(file.getPath().getName());
            if (!note.matches() || kept.contains(note.group(1))) {
                continue;
            }
            if (kept.size() < MAX_DRIVERS) {
                kept.add(note.group(1));
            } else {
                location.delete(file.getPath());
            }
        }
    }
}
