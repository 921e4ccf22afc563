package dev.roundhouse.spark.cache.rewrite;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.plan.Block;
import dev.roundhouse.spark.cache.plan.RowOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;

/**
 * Matches one block against caches, after Goldstein and Larson's "Optimizing Queries Using Materialized Views" (2001): the
 * cache must have all the rows that the block needs, as often as it needs them, and columns from which to compute the rest.
 */
final class Matcher {
    private record Viewpoint(List<Integer> partners, Equalities equalities) {}

    private final Block block;
    private final List<Attribute> columns;
    private final Settings settings;
    private final Map<Viewpoint, Reading> readings = new HashMap<>();

    /** The columns are those that the block's outputs are to be. */
    Matcher(Block block, List<Attribute> columns, Settings settings) {
        this.block = block;
        this.columns = columns;
        this.settings = settings;
    }

    /** Empty if they have no leaf in common. */
    Optional<Match> match(Pattern pattern, List<Key> trusted) throws Mismatch {
        Mismatch first = null;
        for (List<Integer> partners :
                Pairings.of(pattern.shape().join().leaves(), block.join().leaves())) {
            try {
                return Optional.of(match(pattern, partners, trusted));
            } catch (Mismatch e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
        return Optional.empty();
    }

    private Match match(Pattern pattern, List<Integer> partners, List<Key> trusted) {
        if (pattern.shape().aggregated() && block.aggregation().isEmpty()) {
            throw new Mismatch(() -> "it has groups, and the query needs rows");
        }
        Set<Integer> lacking = IntStream.range(0, partners.size())
                .filter(leaf -> partners.get(leaf) == Pairings.NONE)
                .boxed()
                .collect(toSet());
        List<Pattern.Requirement> requirements =
                pattern.requirements(lacking, trusted).orElseThrow(() -> lossy(pattern, lacking));
        Reading reading = readings.computeIfAbsent(
                new Viewpoint(partners, pattern.equalities()),
                unseen -> new Reading(block.join(), partners, pattern.equalities()));
        for (Pattern.Requirement requirement : requirements) {
            if (!reading.meets(requirement)) {
                throw new Mismatch(() -> "the query needs rows that its %s on %s leaves out"
                        .formatted(
                                requirement.leaves().size() > 1 ? "join" : "filter",
                                Names.of(requirement.predicate())));
            }
        }
        if (pattern.shape().inexact()) {
            Orders.require(RowOrder.ROUNDING, () -> "an aggregate in it", settings);
        }
        Derivation derivation = new Derivation(block, columns, pattern, reading, settings);
        if (!pattern.shape().aggregated()) {
            return derivation.from(StoredMeasures.From.ROWS);
        }
        if (reading.furtherLeaves().isEmpty()
                && block.aggregation().orElseThrow().sets().isEmpty()) {
            try {
                return derivation.from(StoredMeasures.From.SAME_GROUPS);
            } catch (Mismatch e) {
                // Rolling up serves more, and has the better reason if it doesn't.
            }
        }
        return derivation.from(StoredMeasures.From.FINER_GROUPS);
    }

    private static Mismatch lossy(Pattern pattern, Set<Integer> lacking) {
        return new Mismatch(() ->
                "it also joins %s, and no key that held at its build shows that this keeps every row once"
                        .formatted(lacking.stream()
                                .map(leaf -> pattern.shape()
                                        .join()
                                        .leaves()
                                        .get(leaf)
                                        .table()
                                        .map(Table::sql)
                                        .orElse("a subquery"))
                                .distinct()
                                .collect(joining(", "))));
    }
}
