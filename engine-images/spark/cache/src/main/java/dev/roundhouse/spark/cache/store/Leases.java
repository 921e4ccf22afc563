package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.CONFLICT;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Striped;
import dev.roundhouse.spark.cache.model.CacheException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Lets one driver at a time change a subject, with no atomic operation. Each writes a file and then lists the folder,
 * so of two that overlap at least one sees the other, and tries again later.
 *
 * <p>A crashed driver's file lapses. Its holder may only have been paused, so entries are numbered by the time of their
 * lease: what it writes late sorts before what its successor wrote. Every time is a file's, by the storage's clock.
 */
final class Leases {
    private static final String FOLDER = "leases";
    private static final Pattern LEASE = Pattern.compile("[a-z0-9-]+\\." + Location.RANDOM + "\\.lease");

    private final Location location;
    private final Duration term;
    private final Striped<Lock> local = Striped.lazyWeakLock(1024);

    Leases(Location location, Duration term) {
        this.location = location;
        this.term = term;
    }

    /** The action is given the storage's time. */
    <T> T holding(String subject, LongFunction<T> action) {
        Lock lock = local.get(subject);
        try {
            lock.lockInterruptibly();
            try {
                return contend(subject, action);
            } finally {
                lock.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CacheException(
                    CONFLICT, "Interrupted while waiting for another change to the same cache or keys.");
        }
    }

    private <T> T contend(String subject, LongFunction<T> action) throws InterruptedException {
        Stopwatch waited = Stopwatch.createStarted();
        for (long pause = 20; waited.elapsed().compareTo(term.multipliedBy(2)) < 0; pause = Math.min(pause * 2, 2000)) {
            Path own = new Path(location.path(FOLDER), subject + "." + Location.random() + ".lease");
            Stopwatch held = Stopwatch.createStarted();
            try {
                location.touch(own);
                Optional<Long> time = timeIfAlone(subject, own);
                if (time.isPresent()) {
                    T result = action.apply(time.get());
                    // Short of the term, as some stores give times in whole seconds.
                    if (held.elapsed().compareTo(term.multipliedBy(9).dividedBy(10)) > 0) {
                        throw new CacheException(
                                CONFLICT,
                                location + " was so slow that another driver may have overruled this change."
                                        + " See whether it took effect.");
                    }
                    return result;
                }
            } finally {
                location.discard(own);
            }
            Thread.sleep(ThreadLocalRandom.current().nextLong(pause));
        }
        throw new CacheException(CONFLICT, "Other drivers keep changing the same cache or keys. Try again.");
    }

    private Optional<Long> timeIfAlone(String subject, Path own) {
        List<FileStatus> leases = location.list(location.path(FOLDER)).stream()
                .filter(file -> LEASE.matcher(file.getPath().getName()).matches())
                .toList();
        Optional<Long> time = leases.stream()
                .filter(file -> file.getPath().getName().equals(own.getName()))
                .map(FileStatus::getModificationTime)
                .findAny();
        return time.filter(now -> {
            int holders = 0;
            for (FileStatus lease : leases) {
                if (now - lease.getModificationTime() > term.toMillis()) {
                    location.discard(lease.getPath());
                } else if (lease.getPath().getName().startsWith(subject + ".")) {
                    holders++;
                }
            }
            return holders == 1;
        });
    }
}
