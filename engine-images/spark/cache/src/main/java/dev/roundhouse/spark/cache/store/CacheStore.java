package dev.roundhouse.spark.cache.store;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.ALREADY_EXISTS;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.CONFLICT;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.store.Journal.Head;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The caches and keys at one location, which any number of drivers may share. Only {@link #known()} and {@link
 * #isIntact} are for the path of a query: the rest wait for the location as long as its client does.
 */
public final class CacheStore {
    private static final Logger LOG = LoggerFactory.getLogger(CacheStore.class);
    private static final Map<Opened, CacheStore> STORES = new ConcurrentHashMap<>();

    private record Opened(SparkContext context, Path root) {}

    private final Location location;
    private final Journal<Slot> slots;
    private final KeyJournal keys;
    private final Leases leases;
    private final DataFolders data;
    private final KnownCaches known;
    private final Inspections inspections;
    private final Collector collector;
    private final Map<String, Notes> notes = new ConcurrentHashMap<>();

    CacheStore(Path root, Configuration conf, Timing timing) {
        location = new Location(root, conf);
        slots = new Journal<>(location, "caches", Slot.class);
        leases = new Leases(location, timing.lease());
        keys = new KeyJournal(location, leases);
        data = new DataFolders(location);
        known = new KnownCaches(location, slots, timing);
        inspections = new Inspections(data, timing.inspection());
        collector = new Collector(location, slots, leases, data, timing.retention());
    }

    /** Does no I/O. */
    public static Optional<CacheStore> of(SparkSession session) {
        return new Settings(session.sessionState().conf())
                .location()
                .map(root -> STORES.computeIfAbsent(new Opened(session.sparkContext(), parse(root)), CacheStore::open));
    }

    public static CacheStore required(SparkSession session) {
        return of(session)
                .orElseThrow(() -> new CacheException(
                        INVALID, "Caches and keys need a place to be stored. Set " + Settings.LOCATION + "."));
    }

    private static Path parse(String root) {
        try {
            return new Path(root);
        } catch (IllegalArgumentException e) {
            throw new CacheException(INVALID, Settings.LOCATION + " is not a path: " + e.getMessage());
        }
    }

    private static CacheStore open(Opened at) {
        SparkContext context = at.context();
        CacheStore store = new CacheStore(at.root(), context.hadoopConfiguration(), Timing.of(context.conf()));
        store.start(() -> {
            if (context.isStopped()) {
                STORES.remove(at);
            }
            return !context.isStopped();
        });
        return store;
    }

    void start(BooleanSupplier wanted) {
        Background.repeat(Duration.ZERO, Duration.ofSeconds(2), wanted, known::poll);
        Background.repeat(Duration.ofSeconds(10), Duration.ofMinutes(5), wanted, this::inspect);
        Background.repeat(
                Duration.ofMinutes(1), collector.retention().dividedBy(24).plusMinutes(1), wanted, () -> {
                    try {
                        collect();
                    } catch (RuntimeException e) {
                        LOG.warn("Unused files in {} were not deleted: {}", location, e.getMessage());
                    }
                });
    }

    /** From memory, and the same list while nothing has changed. Empty when the location has long been silent. */
    public List<Cache> known() {
        return known.get();
    }

    /** In order of name, without those that {@link #problems()} tells of. */
    public List<Cache> list() {
        return known.read();
    }

    /** A sentence for each cache whose entry was damaged, or of a later format, when last read. */
    public List<String> problems() {
        return known.problems();
    }

    /** Throws if the name's entry can't be read. */
    public Optional<Cache> find(Name name) {
        return slot(name, head(name)).defined();
    }

    public void create(Definition definition) {
        Limits.check(definition);
        checkArgument(definition.id().matches("[\\w-]{1,64}"), "An id names a folder: %s", definition.id());
        change(definition.name(), (slot, now) -> {
            if (slot.cache() != null) {
                throw new CacheException(ALREADY_EXISTS, "The cache " + definition.name() + " already exists.");
            }
            Limits.checkRoom("caches", known.remembered().size(), Limits.CACHES);
            return slot.with(new Cache(definition, null));
        });
    }

    public void alter(Name name, UnaryOperator<Definition> alteration) {
        change(name, (slot, now) -> {
            Cache cache = existing(name, slot);
            Definition before = cache.definition();
            Definition after = alteration.apply(before);
            checkArgument(
                    after.id().equals(before.id())
                            && after.name().equals(before.name())
                            && after.query().equals(before.query())
                            && after.layout().equals(before.layout()),
                    "A cache's id, name, query and layout never change");
            Limits.check(after);
            return slot.with(new Cache(after, cache.version()));
        });
    }

    /** Spares a later cache of the same name. */
    public void drop(Definition definition) {
        Name name = definition.name();
        change(name, (slot, now) -> {
            if (!existing(name, slot).definition().id().equals(definition.id())) {
                throw new CacheException(CONFLICT, "The cache " + name + " was replaced meanwhile.");
            }
            return slot.with(null);
        });
    }

    /** Of the definition only the name and id count, so an ALTER since the build began is kept. */
    public void publish(Definition definition, Version version) {
        Name name = definition.name();
        Set<String> files = Slot.files(definition, version);
        // Read before the listing, as an expiry is forgotten once its file has gone.
        Slot earlier = slot(name, head(name));
        boolean present = hasAllFiles(definition, version);
        change(name, (slot, now) -> {
            Cache cache = slot.defined()
                    .filter(found -> found.definition().id().equals(definition.id()))
                    .orElseThrow(() -> new CacheException(
                            NOT_FOUND, "The cache " + name + " was dropped while it was being built."));
            if (!present || files.stream().anyMatch(file -> earlier.expired(file, now) || slot.expired(file, now))) {
                throw new CacheException(
                        CONFLICT,
                        ("Files of the cache %s were deleted, or its build took longer than %s."
                                        + " Run REFRESH CACHE %1$s FULL.")
                                .formatted(name, Settings.RETENTION));
            }
            Map<String, Long> unused = new HashMap<>(slot.unused());
            unused.keySet().removeAll(files);
            return new Slot(new Cache(cache.definition(), version), unused);
        });
    }

    public List<Key> keys() {
        return List.copyOf(keys.read().keys());
    }

    public void addKey(Key key) {
        keys.change(declared -> declared.with(key));
    }

    public void dropKey(Table table, String name) {
        keys.change(declared -> declared.without(table, name));
    }

    public Path dataFolder(Definition definition) {
        return data.of(definition);
    }

    /** The application's, not a copy. */
    public Configuration hadoopConf() {
        return location.conf();
    }

    /** Goes by the last listing of its files, and looks for one now. False if the location does not answer in time. */
    public boolean isIntact(Cache cache) {
        Version version = cache.version();
        return version != null
                && inspections.wasWhole(cache.definition(), version)
                && (version.files().isEmpty()
                        || known.exists(new Path(
                                dataFolder(cache.definition()),
                                version.files().get(0).path())));
    }

    /** Lists them all, which is too slow for a query. */
    public boolean hasAllFiles(Definition definition, Version version) {
        return inspections.isWhole(definition, version);
    }

    public Notes notes(String kind) {
        return notes.computeIfAbsent(kind, absent -> new Notes(location, kind));
    }

    void inspect() {
        for (Cache cache : known.remembered()) {
            if (cache.version() != null) {
                inspections.review(cache.definition(), cache.version());
            }
        }
    }

    void collect() {
        collector.collect();
    }

    private @Nullable Head<Slot> head(Name name) {
        known.read();
        return slots.remembered().get(Slot.subject(name));
    }

    private static Slot slot(Name name, @Nullable Head<Slot> head) {
        try {
            return head == null ? Slot.EMPTY : head.orThrow();
        } catch (CacheException e) {
            throw new CacheException(e.kind(), "The cache " + name + " can't be read. " + e.getMessage());
        }
    }

    private static Cache existing(Name name, Slot slot) {
        return slot.defined().orElseThrow(() -> new CacheException(NOT_FOUND, "There is no cache " + name + "."));
    }

    private void change(Name name, BiFunction<Slot, Long, Slot> change) {
        String subject = Slot.subject(name);
        leases.holding(subject, now -> {
            Head<Slot> head = head(name);
            Slot changed = change.apply(slot(name, head), now);
            slots.write(subject, head, changed, now);
            return changed;
        });
    }
}
