package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.CONFLICT;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.UNAVAILABLE;

import dev.roundhouse.spark.cache.model.CacheException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A folder of entries that never change, named SUBJECT.SEQUENCE.RANDOM.json. Each holds all of its subject's state,
 * and the last by name is in force. So one listing tells whether anything has changed.
 */
final class Journal<T> {
    private static final Pattern ENTRY =
            Pattern.compile("([a-z0-9-]+)\\.[0-8][0-9]{18}\\." + Location.RANDOM + "\\.json");
    private static final int LISTINGS = 20;

    /** A subject's entries, oldest first, and what the last one holds or why that is unknown. */
    record Head<T>(
            List<Path> entries,
            @Nullable T content,
            @Nullable CacheException problem) {
        Path last() {
            return entries.get(entries.size() - 1);
        }

        long sequence() {
            String name = last().getName();
            return Long.parseLong(name, name.indexOf('.') + 1, name.indexOf('.') + 20, 10);
        }

        /** Damage may have been the storage's passing fault, so such an entry is read again. */
        boolean isFinal() {
            return problem == null || problem.kind() != UNAVAILABLE;
        }

        Optional<T> ifReadable() {
            return Optional.ofNullable(content);
        }

        T orThrow() {
            if (problem != null) {
                throw new CacheException(problem.kind(), String.valueOf(problem.getMessage()));
            }
            return ifReadable().orElseThrow();
        }
    }

    private final Location location;
    private final String folder;
    private final Class<T> type;
    private volatile Map<String, Head<T>> heads = Map.of();

    Journal(Location location, String folder, Class<T> type) {
        this.location = location;
        this.folder = folder;
        this.type = type;
    }

    /** By subject, as last read or written here. */
    Map<String, Head<T>> remembered() {
        return heads;
    }

    synchronized Map<String, Head<T>> read() {
        for (int listing = 1; listing <= LISTINGS; listing++) {
            Map<String, List<Path>> listed = list();
            // A listing is no snapshot: it can miss both an entry that comes and one that goes.
            if (listing == 1 && !listed.keySet().containsAll(heads.keySet())) {
                continue;
            }
            try {
                Map<String, Head<T>> found = new HashMap<>();
                for (var subject : listed.entrySet()) {
                    found.put(subject.getKey(), open(subject.getValue(), heads.get(subject.getKey())));
                }
                heads = Map.copyOf(found);
                return heads;
            } catch (FileNotFoundException e) {
                // Replaced since it was listed.
            }
        }
        throw new CacheException(CONFLICT, location.path(folder) + " changes faster than it can be read.");
    }

    /** Numbered at least {@code time}, and after the entry that its author read, whatever has come since. */
    void write(String subject, @Nullable Head<T> before, T content, long time) {
        long sequence = before == null ? time : Math.max(time, before.sequence() + 1);
        Path file = new Path(
                location.path(folder),
                String.format(Locale.ROOT, "%s.%019d.%s.json", subject, sequence, Location.random()));
        byte[] entry = EntryFormat.encode(content);
        T stored = EntryFormat.decode(file, entry, type);
        location.write(file, entry);
        remember(subject, new Head<>(before == null ? List.of(file) : List.of(before.last(), file), stored, null));
        if (before != null) {
            // The one before stays, for listings under way and in case this one is damaged.
            before.entries().subList(0, before.entries().size() - 1).forEach(location::discard);
        }
    }

    /** Oldest first, so that a crash midway revives nothing. */
    void forget(Head<T> head) {
        head.entries().forEach(location::delete);
    }

    private synchronized void remember(String subject, Head<T> written) {
        Map<String, Head<T>> changed = new HashMap<>(heads);
        changed.merge(subject, written, (read, own) -> read.sequence() > own.sequence() ? read : own);
        heads = Map.copyOf(changed);
    }

    private Map<String, List<Path>> list() {
        Map<String, Path> byName = new TreeMap<>();
        location.list(location.path(folder))
                .forEach(file -> byName.put(file.getPath().getName(), file.getPath()));
        Map<String, List<Path>> entries = new HashMap<>();
        byName.forEach((name, file) -> {
            Matcher entry = ENTRY.matcher(name);
            if (entry.matches()) {
                entries.computeIfAbsent(entry.group(1), subject -> new ArrayList<>())
                        .add(file);
            }
        });
        return entries;
    }

    private Head<T> open(List<Path> entries, @Nullable Head<T> known) throws FileNotFoundException {
        Path last = entries.get(entries.size() - 1);
        if (known != null && known.isFinal() && known.last().getName().equals(last.getName())) {
            return new Head<>(entries, known.content(), known.problem());
        }
        try {
            return new Head<>(
                    entries, EntryFormat.decode(last, location.read(last, EntryFormat.MAX_BYTES), type), null);
        } catch (CacheException e) {
            return new Head<>(entries, null, e);
        } catch (FileNotFoundException e) {
            throw e;
        } catch (IOException e) {
            return new Head<>(
                    entries, null, new CacheException(UNAVAILABLE, "Can't read " + last + ": " + e.getMessage()));
        }
    }
}
