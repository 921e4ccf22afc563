package dev.roundhouse.spark.cache.advice;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toCollection;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Meters;
import dev.roundhouse.spark.cache.store.CacheStore;
import dev.roundhouse.spark.cache.store.Notes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This driver's account of the queries at one location. */
final class Ledger {
    private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);
    private static final int SAVE_SECONDS = 10;
    private static final int MAX_WAITING_RUNS = 10_000;
    private static final Map<CacheStore, Ledger> LEDGERS = new ConcurrentHashMap<>();
    private static final Executor NEW_THREAD = task -> {
        Thread thread = new Thread(null, task, "relational-cache-advice", 0, false);
        thread.setDaemon(true);
        thread.start();
    };

    private final String driver = UUID.randomUUID().toString();
    private final CacheStore store;
    private final Notes notes;
    private final BlockingQueue<Run> waiting = new LinkedBlockingQueue<>(MAX_WAITING_RUNS);
    private final AtomicBoolean due = new AtomicBoolean();
    private Note note = Note.EMPTY;
    private boolean unsaved;
    private boolean failing;

    private Ledger(CacheStore store) {
        this.store = store;
        this.notes = store.notes("advice");
    }

    static Ledger of(CacheStore store) {
        return LEDGERS.computeIfAbsent(store, Ledger::new);
    }

    /** Gives up on a location that does not answer, so that Spark can stop. */
    static void closeAll() {
        CompletableFuture<?>[] saves = LEDGERS.values().stream()
                .map(ledger -> CompletableFuture.runAsync(ledger::save, NEW_THREAD))
                .toArray(CompletableFuture[]::new);
        LEDGERS.clear();
        CompletableFuture.allOf(saves)
                .completeOnTimeout(null, SAVE_SECONDS, SECONDS)
                .join();
    }

    /** Never waits. */
    void add(Run run) {
        run.caches().forEach(cache -> Meters.of(cache.definition()).hits.incrementAndGet());
        if (waiting.offer(run) && due.compareAndSet(false, true)) {
            CompletableFuture.delayedExecutor(SAVE_SECONDS, SECONDS, NEW_THREAD).execute(this::save);
        }
    }

    /** With what other drivers have saved by now. */
    synchronized Note read() {
        for (Note other : notes.ofOtherDrivers(Note.class)) {
            note = note.merge(other);
        }
        Set<String> caches =
                store.list().stream().map(cache -> cache.definition().id()).collect(toCollection(HashSet::new));
        long now = System.currentTimeMillis();
        List<Run> runs = new ArrayList<>();
        waiting.drainTo(runs);
        unsaved |= !runs.isEmpty();
        enter(runs, Note.day(now));
        if (!store.problems().isEmpty()) {
            // A cache whose entry can't be read has not been dropped.
            caches.addAll(note.hits().totals().keySet());
        }
        note = note.trim(caches, now);
        return note;
    }

    synchronized void save() {
        due.set(false);
        try {
            if (unsaved || !waiting.isEmpty()) {
                notes.put(read());
                unsaved = false;
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.warn("The caches' hits and the history of queries were not saved: {}", e.getMessage());
            }
            failing = true;
        }
    }

    private void enter(List<Run> runs, long today) {
        Map<Outline, Tally> history = note.history();
        Map<String, Outline> outlines = new HashMap<>(note.outlines());
        Map<String, Tally> onSources = new HashMap<>();
        Map<String, Tally> hits = new HashMap<>();
        for (Run run : runs) {
            for (Outline outline : run.unserved()) {
                Tally tally = Tally.one(run.millisOfEachOutline(), run.at());
                history.merge(outline, tally, Tally::plus);
                onSources.merge(outline.key(), tally, Tally::plus);
                outlines.put(outline.key(), outline);
            }
            for (Cache cache : run.caches()) {
                long saved = run.savedMillis(history::get) / run.caches().size();
                hits.merge(cache.definition().id(), Tally.one(saved, run.at()), Tally::plus);
                Meters.of(cache.definition()).savedMillis.addAndGet(saved);
            }
        }
        note = new Note(note.hits().plus(driver, today, hits), note.runs().plus(driver, today, onSources), outlines);
    }
}
