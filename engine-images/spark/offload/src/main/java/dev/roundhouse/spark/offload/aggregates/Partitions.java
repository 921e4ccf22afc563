package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Frame;
import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Ordering;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.CumeDist;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionSet;
import org.apache.spark.sql.catalyst.expressions.ExpressionSet$;
import org.apache.spark.sql.catalyst.expressions.FrameLessOffsetWindowFunction;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Rank;
import org.apache.spark.sql.catalyst.expressions.RankLike;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.RowNumberLike;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.optimizer.TransposeWindow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.jspecify.annotations.Nullable;

/**
 * The window functions of one PARTITION BY and ORDER BY. Spark gives them all the same rows in the same order. So where
 * one needs to know that order, the rows are numbered first, and all that count rows follow those numbers.
 */
final class Partitions {
    private final Window plan;
    private final Scope scope;
    private final Relation input;
    private final Scope rows;
    private final List<Sql> partition;
    private final List<SortKey> peers;
    private final List<SortKey> tiesBroken;
    private final Layer inputs;
    private final Map<Use, Sql.Name> uses = new LinkedHashMap<>();
    private @Nullable Sql position;

    /** Without an order of its own, it follows that of the rows. */
    private record Use(
            Sql.Call call,
            boolean ignoreNulls,
            @Nullable List<SortKey> order,
            @Nullable Frame frame) {}

    private Partitions(Window plan, Scope scope) {
        this.plan = plan;
        this.scope = scope;
        input = scope.relation(plan.child());
        rows = scope.over(input);
        inputs = new Layer(scope);
        partition = rows.of(plan.partitionSpec()).stream()
                .map(key -> Keys.isNested(key.type()) ? Keys.ordered(key) : Keys.grouped(key))
                .toList();
        peers = Keys.sorted(plan.orderSpec(), rows);
        tiesBroken = new Ordering(peers, false).then(input.ordering()).keys();
    }

    /** Spark's optimizer swaps some windows, and the one that sorts first breaks the ties of the next. */
    static Relation of(Window plan, Scope scope) {
        LogicalPlan swapped = TransposeWindow.apply(plan);
        return swapped.fastEquals(plan) ? new Partitions(plan, scope).translate() : scope.relation(swapped);
    }

    private Relation translate() {
        Scope windows = rows.knowing(
                node -> node instanceof WindowExpression window ? Optional.of(function(window)) : Optional.empty());
        Map<ExprId, Sql> columns = new LinkedHashMap<>(input.columns());
        asJava(plan.windowExpressions()).forEach(item -> columns.put(item.exprId(), windows.of((Expression) item)));
        Ordering ordering = ordering();
        Layer results = new Layer(scope);
        List<SortKey> rowOrder = position == null ? tiesBroken : List.of(SortKey.ascending(position));
        uses.forEach((use, name) -> results.define(
                name,
                new Sql.Over(
                        use.call(),
                        use.ignoreNulls(),
                        partition,
                        Objects.requireNonNullElse(use.order(), rowOrder),
                        use.frame())));
        return top(results.over(inputs.over(input)).withColumns(columns).ordered(ordering));
    }

    private Relation top(Relation all) {
        for (NamedExpression item : asJava(plan.windowExpressions())) {
            if (item instanceof Alias alias
                    && alias.child() instanceof WindowExpression window
                    && (window.windowFunction() instanceof RowNumber || window.windowFunction() instanceof Rank)
                    && all.column(item.toAttribute()) instanceof Sql.Cast rank) {
                Optional<Integer> limit = RankLimit.of(plan, item.exprId(), scope.statement());
                if (limit.isPresent()) {
                    return all.filtered(rank.value().le(bigint(limit.get())));
                }
            }
        }
        return all;
    }

    /** Spark gives a partition's rows sorted. To keep that for many partitions of a table would cost another sort. */
    private Ordering ordering() {
        if (tiesBroken.isEmpty()
                || (!partition.isEmpty() && input.ordering().keys().isEmpty())) {
            return Ordering.NONE;
        }
        Sql number = position != null ? position : column(new Use(call("row_number", Type.BIGINT), false, null, null));
        return new Ordering(
                Stream.concat(partition.stream(), Stream.of(number))
                        .flatMap(key -> Keys.sorted(SortKey.ascending(key)).stream())
                        .toList(),
                false);
    }

    /** Spark has the partitions of an earlier window in the order of their hashes. */
    private boolean followsOtherPartitions() {
        ExpressionSet own = ExpressionSet$.MODULE$.apply(plan.partitionSpec());
        return plan.child()
                .exists(node -> node instanceof Window earlier
                        && !earlier.partitionSpec().forall(own::contains));
    }

    private Sql column(Use use) {
        return uses.computeIfAbsent(use, key -> scope.fresh(key.call().type()));
    }

    private Sql function(WindowExpression window) {
        Expression function = window.windowFunction();
        SpecifiedWindowFrame frame = (SpecifiedWindowFrame) window.windowSpec().frameSpecification();
        if (function instanceof RankLike || function instanceof CumeDist) {
            return rows.aggregate(function, new Framed(false, peers, null));
        } else if (function instanceof FrameLessOffsetWindowFunction neighbour) {
            return rows.aggregate(function, new Framed(neighbour.ignoreNulls(), null, null));
        } else if (function instanceof RowNumberLike) {
            return rows.aggregate(function, new Framed(false, null, null));
        }
        if (function instanceof AggregateExpression aggregate) {
            if (aggregate.isDistinct() || aggregate.filter().isDefined()) {
                throw Untranslatable.operator("DISTINCT or FILTER in a window");
            }
            function = aggregate.aggregateFunction();
        }
        if (frame.frameType().equals(RowFrame$.MODULE$)) {
            return rows.aggregate(function, new Framed(false, null, Frames.ofRows(frame, rows)));
        }
        if (frame.valueBoundary().isEmpty()) {
            return rows.aggregate(function, new Framed(false, peers, Frames.ofPeers(frame)));
        }
        Frames.Ranged ranged = Frames.ofValues(frame, plan.orderSpec().head(), rows);
        return rows.aggregate(function, new Framed(false, List.of(ranged.key()), ranged.frame()));
    }

    private final class Framed implements Aggregator {
        private final boolean ignoreNulls;
        private final @Nullable List<SortKey> order;
        private final @Nullable Frame frame;

        Framed(boolean ignoreNulls, @Nullable List<SortKey> order, @Nullable Frame frame) {
            this.ignoreNulls = ignoreNulls;
            this.order = order;
            this.frame = frame;
        }

        @Override
        public Sql column(Sql.Call call) {
            return Partitions.this.column(new Use(call, ignoreNulls, order, frame));
        }

        @Override
        public Sql input(Sql value) {
            return inputs.name(value);
        }

        @Override
        public Optional<Sql> position() {
            if (followsOtherPartitions()) {
                return Optional.empty();
            }
            position = inputs.name(Layer.rowNumber(partition, tiesBroken));
            return Optional.of(position);
        }

        @Override
        public boolean distinct() {
            return false;
        }

        @Override
        public Extent extent() {
            return frame == null || frame.start().kind() == Frame.Kind.UNBOUNDED_PRECEDING
                    ? Extent.GROWING_FRAME
                    : Extent.SLIDING_FRAME;
        }
    }
}
