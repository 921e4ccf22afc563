package dev.roundhouse.spark.cache.refresh;

import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.KeyCheck;
import dev.roundhouse.spark.cache.plan.Link;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.sources.Change;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Where a table's foreign keys held, and their targets are unchanged, only its added rows can break them. */
record UncheckedRows(Map<LogicalPlan, LogicalPlan> byLeaf) {
    static UncheckedRows of(Shape shape, List<Key> declared, List<KeyCheck> previous, Map<Integer, Change> changes) {
        List<Link> links = shape.links(declared);
        Map<LogicalPlan, LogicalPlan> byLeaf = new HashMap<>();
        changes.forEach((place, change) -> {
            boolean held = links.stream()
                    .filter(link -> link.from() == place || link.to() == place)
                    .allMatch(link ->
                            !changes.containsKey(link.to()) && previous.contains(new KeyCheck(link.key(), null)));
            if (held) {
                LogicalPlan leaf = shape.join().leaves().get(place).inner();
                byLeaf.put(
                        leaf,
                        change.added().regions().isEmpty()
                                ? LocalRelation$.MODULE$.apply(leaf.output())
                                : Objects.requireNonNullElse(change.added().plan(), leaf));
            }
        });
        return new UncheckedRows(byLeaf);
    }

    LogicalPlan in(LogicalPlan check) {
        LogicalPlan added = byLeaf.get(check);
        return added != null ? added : check.mapChildren(this::in);
    }
}
