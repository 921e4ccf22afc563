package dev.roundhouse.spark.cache.refresh;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.keys.KeyChecks;
import dev.roundhouse.spark.cache.layout.CacheWriter;
import dev.roundhouse.spark.cache.layout.Layouts;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.KeyCheck;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.sources.Change;
import dev.roundhouse.spark.cache.sources.Reading;
import dev.roundhouse.spark.cache.sources.UnknownChange;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** One attempt at a new version, from one state of the sources. Nothing shows until it is published. */
final class Build {
    record Outcome(Cache cache, Refreshed refreshed) {}

    private final CacheStore store;
    private final Cache cache;
    private final Analysis analysis;
    private final Shape shape;
    private final Reading reading;
    private final List<String> notes = new ArrayList<>();

    private Build(CacheStore store, Cache cache, Analysis analysis) {
        this.store = store;
        this.cache = cache;
        this.analysis = analysis;
        this.shape = analysis.shape();
        Layouts.check(shape, cache.definition());
        this.reading = Reading.of(analysis.session(), shape.relations());
    }

    static Outcome run(SparkSession session, CacheStore store, Definition definition, Scope scope) {
        Cache cache = store.find(definition.name())
                .filter(found -> found.definition().id().equals(definition.id()))
                .orElseThrow(() -> new CacheException(
                        CacheException.Kind.NOT_FOUND, "The cache " + definition.name() + " was dropped."));
        Analysis analysis = Analysis.of(session, definition.query());
        String zone = session.sessionState().conf().sessionLocalTimeZone();
        return analysis.session().withActive(() -> new Build(store, cache, analysis).run(scope, zone));
    }

    private Outcome run(Scope scope, String zone) {
        Selection named = Selection.named(shape, cache.definition(), scope.partition(), zone);
        Version version;
        try {
            version = version(scope.full(), named);
        } catch (Exception e) {
            // A file that a writer removes fails the job that reads it.
            if (!Queries.wasCancelled(e)) {
                checkUndisturbed();
            }
            throw e;
        }
        if (!version.equals(cache.version())) {
            checkUndisturbed();
            store.publish(cache.definition(), version);
        }
        version.keys().stream()
                .filter(check -> check.violation() != null)
                .forEach(check -> notes.add("The key " + check.key().name() + " does not hold: " + check.violation()));
        return new Outcome(new Cache(cache.definition(), version), summary(version));
    }

    private Version version(boolean full, Selection named) {
        Version previous = cache.version();
        if (previous == null || full) {
            return whole(null);
        }
        try {
            return from(previous, named);
        } catch (UnknownChange e) {
            notes.add("Built in full, because " + e.getMessage() + ".");
            return whole(previous);
        }
    }

    private Version whole(@Nullable Version previous) {
        long start = System.nanoTime();
        String id = UUID.randomUUID().toString();
        List<DataFile> files = write(shape.rows(Literal.TrueLiteral()), id);
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        return new Version(
                id,
                shape.digest(),
                reading.states(),
                files,
                keys(previous, Map.of()),
                System.currentTimeMillis(),
                millis);
    }

    private Version from(Version previous, Selection named) throws UnknownChange {
        if (!previous.digest().equals(shape.digest())) {
            throw new UnknownChange("a view or table under the cache was redefined");
        }
        if (!store.hasAllFiles(definition(), previous)) {
            throw new UnknownChange("files of the cache are missing");
        }
        Changes changes = new Changes(shape, reading, previous);
        String id = UUID.randomUUID().toString();
        if (changes.isEmpty() && named.isEmpty()) {
            notes.add("The sources have not changed.");
            List<KeyCheck> keys = keys(previous, Map.of());
            return keys.equals(previous.keys())
                    ? previous
                    : next(id, previous, previous.files(), keys, previous.builtAt());
        }
        if (!changes.isEmpty() && !named.isEmpty()) {
            notes.add("What has changed in the sources is recomputed too.");
        }
        PartialBuild.Result partial = new PartialBuild(this, previous, id).run(changes, named);
        List<KeyCheck> keys = keys(previous, partial.changes());
        return next(id, previous, partial.files(), keys, System.currentTimeMillis());
    }

    private Version next(String id, Version previous, List<DataFile> files, List<KeyCheck> keys, long builtAt) {
        return new Version(id, shape.digest(), reading.states(), files, keys, builtAt, previous.fullBuildMillis());
    }

    private List<KeyCheck> keys(@Nullable Version previous, Map<Integer, Change> changes) {
        Version same = previous != null && previous.digest().equals(shape.digest()) ? previous : null;
        try {
            List<Key> declared = store.keys();
            UncheckedRows unchecked =
                    UncheckedRows.of(shape, declared, same == null ? List.of() : same.keys(), changes);
            return KeyChecks.run(analysis, declared, same, reading.states(), plan -> reading.pin(unchecked.in(plan)));
        } catch (Exception e) {
            if (Queries.wasCancelled(e)) {
                throw e;
            }
            // The rows are right without keys, and a check reads parts of tables that the query may not.
            notes.add("No key is relied on, because the keys could not be checked: " + e.getMessage());
            return List.of();
        }
    }

    List<DataFile> write(LogicalPlan rows, String versionId) {
        return CacheWriter.write(session(), definition(), shape, reading.pin(rows), folder(), versionId);
    }

    private void checkUndisturbed() {
        reading.disturbed().ifPresent(table -> {
            throw new CacheException(
                    CacheException.Kind.CONFLICT,
                    "Files of %s kept changing while the cache %s was built from them."
                            .formatted(table.sql(), definition().name()));
        });
    }

    private Refreshed summary(Version version) {
        List<DataFile> before =
                Optional.ofNullable(cache.version()).map(Version::files).orElse(List.of());
        Set<String> old = before.stream().map(DataFile::path).collect(toSet());
        Set<Object> kept = partitions(version.files().stream()
                .filter(file -> old.contains(file.path()))
                .toList());
        Set<Object> all = new HashSet<>(partitions(before));
        all.addAll(partitions(version.files()));
        long rows = version.files().stream().mapToLong(DataFile::rows).sum();
        return new Refreshed(rows, all.size() - kept.size(), kept.size(), List.copyOf(notes));
    }

    private static Set<Object> partitions(Collection<DataFile> files) {
        return files.stream()
                .<Object>map(file -> List.of(file.grouping(), file.partition()))
                .collect(toSet());
    }

    SparkSession session() {
        return analysis.session();
    }

    Definition definition() {
        return cache.definition();
    }

    Shape shape() {
        return shape;
    }

    Path folder() {
        return store.dataFolder(definition());
    }

    Queries queries() {
        return new Queries(session(), reading);
    }
}
