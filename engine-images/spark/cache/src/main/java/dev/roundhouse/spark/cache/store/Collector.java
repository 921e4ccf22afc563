package dev.roundhouse.spark.cache.store;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.store.Journal.Head;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes a file once it has gone unused for the retention, whether it was superseded, dropped or never published.
 * The time counts from when a pass first found it unused, and publishing a version that has it stops the count. A
 * file's expiry is recorded under the name's lease before it is deleted, and no version with such a file is published.
 */
record Collector(Location location, Journal<Slot> journal, Leases leases, DataFolders data, Duration retention) {
    private static final Logger LOG = LoggerFactory.getLogger(Collector.class);
    private static final Pattern PENDING = Pattern.compile(Location.RANDOM + "\\.pending");
    private static final long EXPIRED = 0;

    void collect() {
        Map<String, Head<Slot>> heads = journal.read();
        Set<String> subjects = new TreeSet<>(data.subjects());
        heads.keySet().stream().filter(Slot.SUBJECT.asMatchPredicate()).forEach(subjects::add);
        for (String subject : subjects) {
            Head<Slot> head = heads.get(subject);
            try {
                if (head == null || head.problem() == null) {
                    collect(subject, head == null ? Slot.EMPTY : head.orThrow());
                }
            } catch (RuntimeException e) {
                LOG.warn("Unused files of {} in {} were not deleted: {}", subject, location, e.getMessage());
            }
        }
        collectPending();
        Notes.kinds(location).forEach(kind -> new Notes(location, kind).collect());
    }

    private void collect(String subject, Slot seen) {
        Set<String> listed = data.files(subject);
        Set<String> files = listed.stream()
                .map(DataFolders::owner)
                .filter(DataFolders::isOurs)
                .collect(toSet());
        boolean tidy = seen.unused().isEmpty() && seen.used().containsAll(files);
        if (!tidy || seen.cache() == null) {
            Set<String> expired = leases.holding(subject, now -> expire(subject, files, now));
            data.delete(
                    subject,
                    listed.stream()
                            .filter(file -> expired.contains(DataFolders.owner(file)))
                            .toList());
        }
    }

    private Set<String> expire(String subject, Set<String> files, long now) {
        Head<Slot> head = journal.read().get(subject);
        Slot slot = head == null ? Slot.EMPTY : head.orThrow();
        Set<String> used = slot.used();
        Map<String, Long> unused = new TreeMap<>();
        for (String file : files) {
            if (!used.contains(file)) {
                long deadline = slot.unused().getOrDefault(file, now + retention.toMillis());
                unused.put(file, deadline <= now ? EXPIRED : deadline);
            }
        }
        if (!unused.equals(slot.unused())) {
            journal.write(subject, head, new Slot(slot.cache(), unused), now);
        } else if (head != null && slot.equals(Slot.EMPTY) && now - head.sequence() > retention.toMillis()) {
            journal.forget(head);
        }
        return unused.keySet().stream().filter(file -> slot.expired(file, now)).collect(toSet());
    }

    private void collectPending() {
        List<FileStatus> pending = location.list(location.path(Location.PENDING)).stream()
                .filter(file -> PENDING.matcher(file.getPath().getName()).matches())
                .toList();
        if (pending.isEmpty()) {
            return;
        }
        long now = leases.holding("clock", time -> time);
        pending.stream()
                .filter(file -> now - file.getModificationTime() > retention.toMillis())
                .forEach(file -> location.delete(file.getPath()));
    }
}
