package dev.roundhouse.spark.offload.plan;

import static dev.roundhouse.spark.offload.sql.Build.FALSE;
import static dev.roundhouse.spark.offload.sql.Build.TRUE;
import static dev.roundhouse.spark.offload.sql.Build.bool;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.Query;
import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Entry;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Literals;
import dev.roundhouse.spark.offload.translate.Ordering;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.EliminateView;
import org.apache.spark.sql.catalyst.analysis.ResolvedInlineTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Range;

/** Rows that the statement itself gives. Short lists keep their order, as they do on Spark. */
final class InlineData {
    /** Trino's sequence makes all its splits at once, each of a million rows. */
    private static final long MAX_RANGE = 100_000_000_000L;

    static final Family FAMILY = new Family("Rows without a table")
            .operator(
                    OneRowRelation.class,
                    "`SELECT` without `FROM`",
                    (plan, scope) -> values(List.of(List.of()), plan, scope))
            .operator(LocalRelation.class, "`VALUES`", InlineData::local)
            .operator(
                    ResolvedInlineTable.class,
                    "`VALUES` with the current time",
                    (plan, scope) ->
                            values(asJava(plan.rows()).stream().map(scope::of).toList(), plan, scope))
            .operator(Range.class, "`range`", InlineData::range)
            .limits("Over 100,000,000,000 rows.");

    private InlineData() {}

    /** Whether Spark gives the plan's rows in the same order each time. */
    static boolean isAllOf(LogicalPlan plan, Scope scope) {
        if (plan instanceof CTERelationRef reference) {
            return isAllOf(scope.statement().definition(reference), scope);
        }
        return plan.children().isEmpty()
                ? FAMILY.entries().stream()
                        .anyMatch(
                                entry -> ((Entry.OfOperator) entry.rule()).key().isInstance(plan))
                : asJava(plan.children()).stream().allMatch(child -> isAllOf(child, scope));
    }

    static boolean hasAtMost(long rows, LogicalPlan plan) {
        return EliminateView.apply(plan).maxRows().exists(most -> (Long) most <= rows);
    }

    private static Relation local(LocalRelation plan, Scope scope) {
        List<Attribute> output = asJava(plan.output());
        if (plan.data().isEmpty()) {
            List<Sql> nulls = output.stream()
                    .map(column -> nothing(Types.of(column.dataType())))
                    .toList();
            return values(List.of(nulls), plan, scope).filtered(FALSE);
        }
        return values(
                asJava(plan.data()).stream()
                        .map(row -> IntStream.range(0, output.size())
                                .mapToObj(index -> Literals.field(
                                        row, index, output.get(index).dataType()))
                                .toList())
                        .toList(),
                plan,
                scope);
    }

    private static Relation values(List<List<Sql>> rows, LogicalPlan plan, Scope scope) {
        Sql.Name position = scope.fresh(Type.INTEGER);
        List<Sql.Name> names = new ArrayList<>(List.of(position));
        Map<ExprId, Sql> columns = new HashMap<>();
        for (Attribute column : asJava(plan.output())) {
            names.add(scope.fresh(Types.of(column.dataType())));
            columns.put(column.exprId(), names.get(names.size() - 1));
        }
        Query values = new Query.Values(IntStream.range(0, rows.size())
                .mapToObj(index -> Stream.concat(Stream.of(integer(index)), rows.get(index).stream())
                        .toList())
                .toList());
        return new Relation(
                new From.Derived(values, names, false),
                TRUE,
                columns,
                rows.size() > 1 ? Ordering.byPosition(position) : Ordering.NONE);
    }

    private static Relation range(Range range, Scope scope) {
        if (range.numElements().doubleValue() > MAX_RANGE) {
            throw Untranslatable.operator("A very long range");
        }
        long count = Math.max(0, range.numElements().longValue());
        long last = range.start() + Math.max(0, count - 1) * range.step();
        Sql.Name id = scope.fresh(Type.BIGINT);
        return new Relation(
                new From.Sequence(range.start(), last, range.step(), id),
                bool(count > 0),
                Map.of(range.output().head().exprId(), id),
                count > Ordering.MAX_UNASKED_ROWS
                        ? Ordering.NONE
                        : new Ordering(List.of(new SortKey(id, range.step() > 0, true)), false));
    }
}
