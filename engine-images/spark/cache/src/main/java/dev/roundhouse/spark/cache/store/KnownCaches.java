package dev.roundhouse.spark.cache.store;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.store.Journal.Head;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What queries see of the store. However the location fails, they wait for it briefly, and then go without caches. */
final class KnownCaches {
    private static final Logger LOG = LoggerFactory.getLogger(KnownCaches.class);

    private record View(Map<String, Head<Slot>> heads, List<Cache> caches) {}

    private final Location location;
    private final Journal<Slot> journal;
    private final Timing timing;
    private final CompletableFuture<Boolean> firstReading = new CompletableFuture<>();
    private final Set<CompletableFuture<Boolean>> overdue = ConcurrentHashMap.newKeySet();
    private volatile View view = new View(Map.of(), List.of());
    private volatile long trustedUntil = System.nanoTime();
    private List<String> logged = List.of();

    KnownCaches(Location location, Journal<Slot> journal, Timing timing) {
        this.location = location;
        this.journal = journal;
        this.timing = timing;
    }

    List<Cache> get() {
        if (!firstReading.isDone()) {
            firstReading.complete(Background.confirms(firstReading, timing.patience()));
        }
        return System.nanoTime() - trustedUntil < 0 ? remembered() : List.of();
    }

    List<Cache> read() {
        long began = System.nanoTime();
        journal.read();
        trustedUntil = began + timing.trust().toNanos();
        firstReading.complete(true);
        return remembered();
    }

    List<String> problems() {
        return journal.remembered().values().stream()
                .map(Head::problem)
                .filter(Objects::nonNull)
                .map(problem -> String.valueOf(problem.getMessage()))
                .sorted()
                .toList();
    }

    void poll() {
        List<String> problems;
        try {
            read();
            problems = problems();
        } catch (RuntimeException e) {
            problems = List.of(String.valueOf(e.getMessage()));
        } finally {
            firstReading.complete(false);
        }
        if (!problems.equals(logged)) {
            problems.forEach(problem -> LOG.warn("{}", problem));
            logged = problems;
        }
    }

    /** While an earlier call hangs, the answer is no at once. */
    boolean exists(Path file) {
        overdue.removeIf(CompletableFuture::isDone);
        if (!overdue.isEmpty()) {
            return false;
        }
        var answer = CompletableFuture.supplyAsync(() -> location.exists(file), Background.THREADS);
        boolean exists = Background.confirms(answer, timing.patience());
        if (!answer.isDone() && !Thread.currentThread().isInterrupted()) {
            overdue.add(answer.completeOnTimeout(false, timing.trust().toNanos(), TimeUnit.NANOSECONDS));
        }
        return exists;
    }

    @SuppressWarnings("ReferenceEquality")
    List<Cache> remembered() {
        View seen = view;
        return seen.heads() == journal.remembered() ? seen.caches() : update();
    }

    /** What has not changed stays the same object, so that callers can keep what they derived from it. */
    private synchronized List<Cache> update() {
        Map<String, Head<Slot>> heads = journal.remembered();
        Map<String, Cache> before = new HashMap<>();
        view.caches().forEach(cache -> before.put(cache.definition().id(), cache));
        List<Cache> caches = heads.values().stream()
                .flatMap(head -> head.ifReadable().flatMap(Slot::defined).stream())
                .map(cache -> same(before.get(cache.definition().id()), cache))
                .sorted(Comparator.comparing(cache -> cache.definition().name().toString()))
                .toList();
        view = new View(heads, same(view.caches(), caches));
        return view.caches();
    }

    private static <T> T same(@Nullable T before, T now) {
        return before != null && before.equals(now) ? before : now;
    }
}
