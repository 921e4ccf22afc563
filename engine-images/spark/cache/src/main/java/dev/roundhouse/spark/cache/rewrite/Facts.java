package dev.roundhouse.spark.cache.rewrite;

import com.google.common.collect.ImmutableRangeSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What holds for each row that has passed some predicates. It may fail to see a consequence, and never sees a false one. */
final class Facts {
    private final Set<String> terms = new HashSet<>();
    private final Map<String, ImmutableRangeSet<Domain.Value>> values = new HashMap<>();

    Facts(List<Condition> conditions) {
        for (Condition condition : conditions) {
            terms.add(condition.term());
            condition
                    .domain()
                    .ifPresent(
                            domain -> values.merge(domain.subject(), domain.values(), ImmutableRangeSet::intersection));
        }
    }

    boolean imply(Condition goal) {
        return terms.contains(goal.term())
                || goal.notNull().filter(values::containsKey).isPresent()
                || goal.domain().filter(this::liesWithin).isPresent()
                || goal.any().stream().anyMatch(this::imply)
                || (!goal.all().isEmpty() && goal.all().stream().allMatch(this::imply));
    }

    private boolean liesWithin(Domain domain) {
        ImmutableRangeSet<Domain.Value> known = values.get(domain.subject());
        return known != null && domain.values().enclosesAll(known);
    }
}
