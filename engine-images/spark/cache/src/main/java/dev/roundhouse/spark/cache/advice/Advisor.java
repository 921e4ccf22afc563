package dev.roundhouse.spark.cache.advice;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import dev.roundhouse.spark.cache.advice.Outline.From;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogManager;

/** Recommends caches from the history of queries. */
public final class Advisor {
    private Advisor() {}

    /** The best first. It runs a query on each join that could be among them. */
    public static List<Recommendation> recommend(SparkSession session, CacheStore store, int limit) {
        Map<From, Map<Outline, Tally>> byJoin = new HashMap<>();
        QueryListener.read(store)
                .history()
                .forEach((outline, tally) -> byJoin.computeIfAbsent(outline.from(), absent -> new HashMap<>())
                        .put(outline, tally));
        List<Cache> existing = store.list();
        Trials trials = new Trials(session, existing);
        List<JoinAdvice> slowestFirst = byJoin.entrySet().stream()
                .map(join -> new JoinAdvice(session, trials, join.getKey(), join.getValue()))
                .sorted(comparingLong(JoinAdvice::millis).reversed())
                .toList();

        List<Proposal> best = new ArrayList<>();
        for (JoinAdvice join : slowestFirst) {
            // No cache saves more than its queries took.
            if (best.stream()
                            .filter(found -> found.benefitMillis() >= join.millis())
                            .count()
                    >= limit) {
                break;
            }
            best.addAll(join.proposals());
        }
        Set<Name> taken = new HashSet<>();
        existing.forEach(cache -> taken.add(cache.definition().name()));
        return best.stream()
                .sorted(comparingDouble(Proposal::benefitMillis).reversed())
                .limit(limit)
                .map(proposal -> proposal.named(freeName(session, proposal.subject(), taken)))
                .toList();
    }

    private static Name freeName(SparkSession session, String wanted, Set<Name> taken) {
        CatalogManager catalogs = session.sessionState().catalogManager();
        for (int number = 1; ; number++) {
            List<String> parts =
                    new ArrayList<>(List.of(catalogs.currentCatalog().name()));
            parts.addAll(List.of(catalogs.currentNamespace()));
            parts.add(number == 1 ? wanted : wanted + "_" + number);
            Name name = new Name(parts);
            if (taken.add(name) && !session.catalog().tableExists(name.toString())) {
                return name;
            }
        }
    }
}
