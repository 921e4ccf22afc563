package dev.roundhouse.spark.cache.rewrite;

import com.google.common.base.Suppliers;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.KeyCheck;
import dev.roundhouse.spark.cache.model.Meters;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Block;
import dev.roundhouse.spark.cache.plan.Dialect;
import dev.roundhouse.spark.cache.plan.Plans;
import dev.roundhouse.spark.cache.refresh.Background;
import dev.roundhouse.spark.cache.sources.SourceStates;
import dev.roundhouse.spark.cache.sources.Tables;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;

/** The caches that share a table with one statement. Only the cheapest that matches a block is checked against its sources. */
final class Candidates {
    private record Candidate(Cache cache, Pattern pattern, List<Key> trusted) {}

    private final SparkSession session;
    private final Settings settings;
    private final CacheStore store;
    private final Verdicts verdicts;
    private final Supplier<Map<String, String>> dialect;
    private final Map<String, List<LogicalPlan>> relations = new HashMap<>();
    private final List<Candidate> candidates = new ArrayList<>();
    private final IdentityHashMap<Cache, Optional<String>> objections = new IdentityHashMap<>();
    private final Map<List<String>, Optional<String>> changes = new HashMap<>();

    Candidates(SparkSession session, CacheStore store, LogicalPlan statement, Verdicts verdicts) {
        this.session = session;
        this.settings = new Settings(session.sessionState().conf());
        this.store = store;
        this.verdicts = verdicts;
        this.dialect = Suppliers.memoize(() -> Dialect.of(session.sessionState().conf()));
        for (LogicalPlan relation : Plans.relations(statement)) {
            Tables.of(relation)
                    .ifPresent(table -> relations
                            .computeIfAbsent(table.id(), id -> new ArrayList<>())
                            .add(relation));
        }
        if (!relations.isEmpty()) {
            store.known().forEach(this::consider);
        }
    }

    private void consider(Cache cache) {
        Version version = cache.version();
        if (version != null
                && version.sources().stream()
                        .noneMatch(
                                source -> relations.containsKey(source.table().id()))) {
            return;
        }
        try {
            Pattern pattern = Shapes.of(session, cache);
            if (version == null && pattern.tables().stream().noneMatch(relations::containsKey)) {
                return;
            }
            if (!cache.definition().rewrite()) {
                throw new Mismatch(() -> "it has DISABLE REWRITE");
            }
            candidates.add(new Candidate(cache, pattern, trusted(cache)));
        } catch (Mismatch e) {
            if (version != null) {
                verdicts.passedOver(cache, e::getMessage);
            }
        }
    }

    private static List<Key> trusted(Cache cache) {
        Version version = cache.version();
        return version == null
                ? List.of()
                : version.keys().stream()
                        .filter(check -> check.violation() == null)
                        .map(KeyCheck::key)
                        .toList();
    }

    boolean isEmpty() {
        return candidates.isEmpty();
    }

    /** Gives the reason for each that has none yet. */
    void passOver(Supplier<String> reason) {
        candidates.forEach(candidate -> verdicts.passedOver(candidate.cache(), reason));
    }

    Optional<Offer> choose(Block block, List<Attribute> columns) {
        Matcher matcher = new Matcher(block, columns, settings);
        List<Offer> offers = new ArrayList<>();
        for (Candidate candidate : candidates) {
            try {
                matcher.match(candidate.pattern(), candidate.trusted())
                        .ifPresent(match -> offers.add(offer(candidate, match)));
            } catch (Mismatch e) {
                verdicts.passedOver(candidate.cache(), e::getMessage);
            }
        }
        if (offers.size() > 1) {
            Map<Offer, Double> costs = new HashMap<>();
            offers.forEach(offer -> costs.put(offer, offer.cost()));
            offers.sort(Comparator.comparing(costs::get));
        }
        Optional<Offer> chosen = Optional.empty();
        for (Offer offer : offers) {
            Optional<String> objection = chosen.map(
                            cheaper -> cheaper.cache().definition().name() + " reads less")
                    .or(() -> objections.computeIfAbsent(offer.cache(), cache -> objection(offer)));
            if (objection.isPresent()) {
                verdicts.matched(offer.cache(), objection.get());
            } else {
                verdicts.used(offer.cache(), offer.use());
                chosen = Optional.of(offer);
            }
        }
        return chosen;
    }

    private Offer offer(Candidate candidate, Match match) {
        Cache cache = candidate.cache();
        Dialect.difference(cache.definition().query().settings(), dialect.get()).ifPresent(property -> {
            throw new Mismatch(() -> "it was defined under another value of " + property);
        });
        Version version = cache.version();
        if (version == null) {
            if (!verdicts.areShown()) {
                Background.request(session, store, cache.definition());
            }
            throw new Mismatch(() -> "it is not built yet");
        }
        return new Offer(
                session, cache, version, candidate.pattern().shape(), match, store.dataFolder(cache.definition()));
    }

    private Optional<String> objection(Offer offer) {
        for (SourceState source : offer.version().sources()) {
            String table = source.table().id();
            Optional<String> change = changes.computeIfAbsent(
                    List.of(table, source.fingerprint()),
                    unchecked -> SourceStates.staleness(session, source, relations.getOrDefault(table, List.of())));
            if (change.isPresent()) {
                if (!verdicts.areShown()) {
                    Meters.of(offer.cache().definition()).staleMisses.incrementAndGet();
                }
                return Optional.of("it is stale: " + change.get());
            }
        }
        return store.isIntact(offer.cache()) ? Optional.empty() : Optional.of("its files can't be found");
    }
}
