package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Leaf;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.sources.Change;
import dev.roundhouse.spark.cache.sources.Reading;
import dev.roundhouse.spark.cache.sources.Tables;
import dev.roundhouse.spark.cache.sources.UnknownChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** The sources that differ from those of the last version. */
final class Changes {
    private final Shape shape;
    private final Reading reading;
    private final Map<String, SourceState> built;
    private final List<SourceState> changed;

    Changes(Shape shape, Reading reading, Version previous) {
        this.shape = shape;
        this.reading = reading;
        this.built =
                previous.sources().stream().collect(toMap(state -> state.table().id(), state -> state));
        this.changed = reading.states().stream()
                .filter(now -> !built.containsKey(now.table().id())
                        || !built.get(now.table().id()).fingerprint().equals(now.fingerprint()))
                .toList();
    }

    boolean isEmpty() {
        return changed.isEmpty();
    }

    /** By the place of the table among the join's leaves. */
    Map<Integer, Change> byLeaf(List<Expression> partitioning) throws UnknownChange {
        List<LogicalPlan> leaves =
                shape.join().leaves().stream().map(Leaf::inner).toList();
        Map<Integer, Change> changes = new HashMap<>();
        for (SourceState now : changed) {
            String name = now.table().sql();
            SourceState before = built.get(now.table().id());
            if (before == null) {
                throw new UnknownChange("the last version did not read " + name);
            }
            if (shape.relations().stream()
                            .filter(relation -> reads(relation, now))
                            .count()
                    > 1) {
                throw new UnknownChange(name + " has changed, and the query reads it more than once");
            }
            int place = IntStream.range(0, leaves.size())
                    .filter(i -> reads(leaves.get(i), now))
                    .findFirst()
                    .orElseThrow(() -> new UnknownChange(name + " has changed, and is not read by inner joins alone"));
            LogicalPlan leaf = leaves.get(place);
            changes.put(place, reading.changeSince(before, leaf, columnsOfInterest(leaf, partitioning)));
        }
        return changes;
    }

    private Set<String> columnsOfInterest(LogicalPlan leaf, List<Expression> partitioning) {
        return Stream.concat(partitioning.stream(), shape.join().predicates().stream())
                .flatMap(expression ->
                        list(expression.references().intersect(leaf.outputSet()).toSeq()).stream())
                .map(Attribute::name)
                .collect(toSet());
    }

    private static boolean reads(LogicalPlan relation, SourceState state) {
        return Tables.of(relation)
                .filter(table -> table.id().equals(state.table().id()))
                .isPresent();
    }
}
