package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import dev.roundhouse.spark.cache.layout.PartitionValues;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.sources.Change;
import dev.roundhouse.spark.cache.sources.Region;
import dev.roundhouse.spark.cache.sources.Tables;
import dev.roundhouse.spark.cache.sources.UnknownChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Finds the partitions of a cache that changes to its sources can concern.
 *
 * <p>A row that is new to an inner join has a part that was added to some table, and a row that has left it had a part
 * that was removed. So added rows are followed through the other tables as they are, and removed rows through them as
 * they were. Where the changed files' partition values are enough to follow, the changed table is not read at all.
 */
record AffectedPartitions(Queries queries, Shape shape, List<Expression> partitioning, Map<Integer, Change> changes) {
    private static final int MAX_PARTITIONS = 1000;

    Selection find() throws UnknownChange {
        Selection affected = new Selection();
        for (Map.Entry<Integer, Change> changed : changes.entrySet()) {
            follow(changed.getKey(), changed.getValue().added(), false, affected);
            follow(changed.getKey(), changed.getValue().removed(), true, affected);
        }
        return affected;
    }

    private void follow(int place, Change.Rows rows, boolean past, Selection affected) throws UnknownChange {
        if (rows.regions().isEmpty()) {
            return;
        }
        LogicalPlan leaf = leaf(place);
        List<LogicalPlan> others = IntStream.range(0, shape.join().leaves().size())
                .filter(other -> other != place)
                .mapToObj(other ->
                        past && changes.containsKey(other) ? changes.get(other).before() : leaf(other))
                .filter(Objects::nonNull)
                .toList();
        Reach reach = new Reach(
                knownValues(leaf, rows.regions()), others, shape.join().predicates());
        if (determined(reach).size() < partitioning.size() && rows.plan() != null) {
            reach = new Reach(rows.plan(), others, shape.join().predicates());
        }
        List<Integer> columns = determined(reach);
        if (columns.isEmpty()) {
            throw new UnknownChange("it can't be told to which partitions the rows belong that were %s %s"
                    .formatted(
                            past ? "removed from" : "added to",
                            Tables.of(leaf).orElseThrow().sql()));
        }
        List<Expression> wanted = columns.stream().map(partitioning::get).toList();
        List<InternalRow> found = queries.distinct(wanted, reach.join(wanted), MAX_PARTITIONS + 1);
        if (found.size() > MAX_PARTITIONS) {
            throw new UnknownChange("over " + MAX_PARTITIONS + " partitions have changed");
        }
        for (InternalRow row : found) {
            List<@Nullable String> values = new ArrayList<>();
            for (int i = 0; i < wanted.size(); i++) {
                DataType type = wanted.get(i).dataType();
                values.add(PartitionValues.encode(row.get(i, type), type));
            }
            affected.add(columns, values);
        }
    }

    /** A row for each region, of the columns that have a single value in every one. */
    private static LocalRelation knownValues(LogicalPlan leaf, Set<Region> regions) {
        List<Attribute> columns = list(leaf.output()).stream()
                .filter(column -> regions.stream().allMatch(region -> region.hasOneValue(column.name())))
                .toList();
        List<InternalRow> rows = regions.stream()
                .map(region -> columns.stream()
                        .map(column -> region.value(column.name()))
                        .toList())
                .distinct()
                .<InternalRow>map(values -> new GenericInternalRow(values.toArray()))
                .toList();
        return new LocalRelation(seq(columns), seq(rows), false, Option.empty());
    }

    private List<Integer> determined(Reach reach) {
        return IntStream.range(0, partitioning.size())
                .filter(i -> reach.determines(partitioning.get(i)))
                .boxed()
                .toList();
    }

    private LogicalPlan leaf(int place) {
        return shape.join().leaves().get(place).inner();
    }
}
