package dev.roundhouse.spark.cache.refresh;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Throwables;
import dev.roundhouse.spark.cache.layout.CacheScan;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.sources.Change;
import dev.roundhouse.spark.cache.sources.UnknownChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Recomputes some partitions, and keeps the files of the others. A cube's groupings that lack the partition columns are
 * then rolled up from a finer grouping's files.
 */
record PartialBuild(Build build, Version previous, String id) {
    record Result(List<DataFile> files, Map<Integer, Change> changes) {}

    Result run(Changes changes, Selection named) throws UnknownChange {
        List<PartitionColumn> partitioning = PartitionColumn.of(shape(), build.definition());
        List<Expression> expressions =
                partitioning.stream().map(PartitionColumn::expression).toList();
        Map<Integer, Change> changed;
        Selection selection;
        try {
            changed = changes.byLeaf(expressions);
            selection = new AffectedPartitions(build.queries(), shape(), expressions, changed).find();
        } catch (UnknownChange e) {
            throw partitioning.isEmpty() ? new UnknownChange("the cache has no PARTITIONED BY") : e;
        } catch (Exception e) {
            // An old snapshot's files may be gone.
            if (Queries.wasCancelled(e)) {
                throw e;
            }
            throw unknown("the search for changed partitions failed", e);
        }
        selection.addAll(named);
        try {
            return new Result(
                    selection.isEmpty() ? previous.files() : replace(selection, partitioning, changed.keySet()),
                    changed);
        } catch (Exception e) {
            // The filter meets rows that the join would have dropped before the partition column was computed.
            if (Queries.isAboutValues(e)) {
                throw unknown("the changed partitions could not be computed alone", e);
            }
            throw e;
        }
    }

    private List<DataFile> replace(Selection selection, List<PartitionColumn> partitioning, Set<Integer> changed)
            throws UnknownChange {
        List<PartitionColumn> used =
                selection.columns().stream().map(partitioning::get).toList();
        Set<Integer> divided = IntStream.range(0, shape().groupings().size())
                .filter(grouping -> used.stream()
                        .allMatch(column -> shape().groupings().get(grouping).contains(column.stored())))
                .boxed()
                .collect(toSet());
        List<DataFile> files = new ArrayList<>(previous.files().stream()
                .filter(file -> divided.contains(file.grouping()) && !selection.contains(file))
                .toList());
        Map<Integer, Set<Integer>> rollUps = rollUps(divided);
        if (files.isEmpty()) {
            throw new UnknownChange("no partition could be kept");
        }
        Expression condition = new Pruning(build.queries(), shape())
                .tightened(
                        selection.condition(partitioning),
                        used.stream().map(PartitionColumn::expression).toList(),
                        changed);
        files.addAll(build.write(shape().rows(condition, divided), id));
        for (Map.Entry<Integer, Set<Integer>> rollUp : rollUps.entrySet()) {
            files.addAll(build.write(
                    regrouped(files, rollUp.getKey(), rollUp.getValue()).orElseThrow(), id));
        }
        return List.copyOf(files);
    }

    /** The other groupings, by the smallest of these from which they follow. */
    private Map<Integer, Set<Integer>> rollUps(Set<Integer> divided) throws UnknownChange {
        List<Set<String>> groupings = shape().groupings();
        List<Integer> bySize =
                divided.stream().sorted(Comparator.comparingLong(this::rows)).toList();
        Map<Integer, Set<Integer>> rollUps = new HashMap<>();
        for (int grouping = 0; grouping < groupings.size(); grouping++) {
            Set<String> keys = groupings.get(grouping);
            if (!divided.contains(grouping)) {
                int from = bySize.stream()
                        .filter(finer -> groupings.get(finer).containsAll(keys))
                        .findFirst()
                        .orElseThrow(() ->
                                new UnknownChange("a grouping lacks the partition columns, and no finer one has them"));
                rollUps.computeIfAbsent(from, absent -> new HashSet<>()).add(grouping);
            }
        }
        for (Map.Entry<Integer, Set<Integer>> rollUp : rollUps.entrySet()) {
            if (regrouped(previous.files(), rollUp.getKey(), rollUp.getValue()).isEmpty()) {
                throw new UnknownChange("a grouping lacks the partition columns, and its aggregates don't roll up");
            }
        }
        return rollUps;
    }

    private long rows(int grouping) {
        return previous.files().stream()
                .filter(file -> file.grouping() == grouping)
                .mapToLong(DataFile::rows)
                .sum();
    }

    private Optional<LogicalPlan> regrouped(List<DataFile> files, int from, Set<Integer> groupings) {
        Version draft = new Version(
                UUID.randomUUID().toString(), previous.digest(), List.of(), List.copyOf(files), List.of(), 0, 0);
        CacheScan scan =
                CacheScan.of(build.session(), new Cache(build.definition(), draft), shape(), build.folder(), from);
        return shape().regrouped(scan.relation(), from, groupings);
    }

    private static UnknownChange unknown(String what, Exception failure) {
        String cause = String.valueOf(Throwables.getRootCause(failure).getMessage())
                .lines()
                .findFirst()
                .orElse("");
        return new UnknownChange(what + " (" + cause + ")");
    }

    private Shape shape() {
        return build.shape();
    }
}
