package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.list;

import dev.roundhouse.spark.cache.layout.CacheScan;
import dev.roundhouse.spark.cache.layout.Magnitudes;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Plans;
import dev.roundhouse.spark.cache.plan.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;

/** A match, on the smallest grouping of a built cache that serves it. */
final class Offer {
    /** The magnitudes were themselves added in floating point. */
    private static final double MARGIN = 1.001;

    private final Cache cache;
    private final Version version;
    private final Shape shape;
    private final Match match;
    private final int grouping;
    private final CacheScan scan;
    private final Map<ExprId, Attribute> scanned = new HashMap<>();

    Offer(SparkSession session, Cache cache, Version version, Shape shape, Match match, Path dataFolder)
            throws Mismatch {
        this.cache = cache;
        this.version = version;
        this.shape = shape;
        this.match = match;
        long[] rows = new long[shape.groupings().size()];
        version.files().forEach(file -> rows[file.grouping()] += file.rows());
        grouping = match.groupings().stream()
                .min(Comparator.<Integer>comparingLong(index -> rows[index])
                        .thenComparing(index -> shape.groupings().get(index).size()))
                .orElseThrow();
        for (StoredMeasures.Bound bound : match.bounds()) {
            if (Magnitudes.bound(version, shape, bound.column().name(), grouping) * MARGIN >= bound.limit()) {
                throw new Mismatch(() -> "the values are so large that %s could depend on the order of rows"
                        .formatted(Names.of(bound.aggregate())));
            }
        }
        scan = CacheScan.of(session, cache, shape, dataFolder, grouping);
        Map<String, Attribute> byName = new HashMap<>();
        list(scan.output()).forEach(column -> byName.put(column.name(), column));
        match.columns().forEach(column -> scanned.put(column.exprId(), byName.get(column.name())));
    }

    Cache cache() {
        return cache;
    }

    Version version() {
        return version;
    }

    /** About how many bytes it reads. */
    double cost() {
        double rows = scan.matching(Match.bind(match.filters(), scanned)).stream()
                .mapToLong(DataFile::rows)
                .sum();
        int width = match.columns().stream()
                .mapToInt(column -> column.dataType().defaultSize())
                .sum();
        return rows * Math.max(1, width)
                + match.further().stream()
                        .flatMap(leaf -> Plans.relations(leaf.plan()).stream())
                        .mapToDouble(relation -> relation.stats().sizeInBytes().doubleValue())
                        .sum();
    }

    /** The operator may rewrite the further leaves in their turn. */
    LogicalPlan plan(UnaryOperator<LogicalPlan> further) {
        List<LogicalPlan> inputs = new ArrayList<>();
        inputs.add(
                scan.plan(Match.bind(match.filters(), scanned), match.further().isEmpty()));
        match.further().forEach(leaf -> inputs.add(further.apply(leaf.plan())));
        return match.plan(scanned, inputs);
    }

    String use() {
        return shape.groupings().size() == 1
                ? ""
                : ", grouping ("
                        + String.join(", ", new TreeSet<>(shape.groupings().get(grouping))) + ")";
    }
}
