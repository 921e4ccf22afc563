package dev.roundhouse.spark.cache.advice;

import dev.roundhouse.spark.cache.layout.CacheScan;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.plan.Plans;
import dev.roundhouse.spark.cache.rewrite.Rewrites;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** What the executions of one statement have read. */
final class Reads {
    private final Map<String, Cache> caches = new LinkedHashMap<>();
    private final Set<Outline> outlines = new HashSet<>();
    private final Set<Outline> unserved = new HashSet<>();

    Reads add(QueryExecution execution) {
        // Collecting a command's result is an execution too, in which the command is only a leaf.
        LogicalPlan analysed = execution.commandExecuted();
        if (analysed instanceof Command && !Rewrites.isInsert(analysed)) {
            return this;
        }
        // Not the optimized plan, which loses a scan that is found to be empty.
        LogicalPlan rewritten = execution.normalized();
        for (LogicalPlan relation : Plans.relations(rewritten)) {
            cacheOf(relation).ifPresent(cache -> caches.put(cache.definition().id(), cache));
        }
        List<Outline> asked = Outlines.within(analysed);
        outlines.addAll(asked);
        List<Outline> left = caches.isEmpty() ? asked : Outlines.within(rewritten);
        asked.stream().filter(left::contains).forEach(unserved::add);
        return this;
    }

    Optional<Run> run(long millis, long at) {
        return caches.isEmpty() && outlines.isEmpty()
                ? Optional.empty()
                : Optional.of(new Run(List.copyOf(caches.values()), outlines, unserved, millis, at));
    }

    private static Optional<Cache> cacheOf(LogicalPlan node) {
        return node instanceof LogicalRelation scan && scan.relation() instanceof HadoopFsRelation files
                ? CacheScan.cacheOf(files.location())
                : Optional.empty();
    }
}
