package dev.roundhouse.spark.offload.plan;

import static dev.roundhouse.spark.offload.sql.Build.TRUE;
import static dev.roundhouse.spark.offload.sql.Build.all;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.Query;
import dev.roundhouse.spark.offload.sql.Query.SetOperator;
import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Ordering;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Except;
import org.apache.spark.sql.catalyst.plans.logical.Intersect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SetOperation;
import org.apache.spark.sql.catalyst.plans.logical.Union;

final class SetOperations {
    private static final String ZERO = "Gives up on -0.0.";
    private static final String NOT_COUNTED = "`ALL` with arrays or structs. " + ZERO;

    static final Family FAMILY = new Family("Sets")
            .operator(Union.class, "`UNION ALL`", SetOperations::union)
            .operator(Distinct.class, "`DISTINCT`, `UNION`", SetOperations::distinct)
            .limits(ZERO)
            .operator(
                    Intersect.class,
                    "`INTERSECT`, with or without `ALL`",
                    (plan, scope) ->
                            compared(plan, plan.isAll() ? SetOperator.INTERSECT_ALL : SetOperator.INTERSECT, scope))
            .limits(NOT_COUNTED)
            .operator(
                    Except.class,
                    "`EXCEPT`, `MINUS`, with or without `ALL`",
                    (plan, scope) -> compared(plan, plan.isAll() ? SetOperator.EXCEPT_ALL : SetOperator.EXCEPT, scope))
            .limits(NOT_COUNTED);

    private SetOperations() {}

    /** Spark gives one input after the other. That is kept if one is sorted, or all are short. */
    private static Relation union(Union union, Scope scope) {
        List<LogicalPlan> plans = branches(union).toList();
        List<Relation> inputs = plans.stream().map(scope::relation).toList();
        boolean asked = inputs.stream().anyMatch(input -> input.ordering().asked());
        boolean keepsOrder = asked || InlineData.hasAtMost(Ordering.MAX_UNASKED_ROWS, union);
        List<Query> selects = new ArrayList<>();
        for (int index = 0; index < inputs.size(); index++) {
            Relation input = inputs.get(index);
            Stream<Sql> place = keepsOrder ? Stream.of(integer(index), position(input)) : Stream.empty();
            selects.add(input.select(Stream.concat(input.output(plans.get(index)).stream(), place)
                    .toList()));
        }
        Query query = new Query.SetOperation(SetOperator.UNION_ALL, selects);
        Relation all = Relation.of(query, asJava(union.output()), scope);
        if (!keepsOrder) {
            return all;
        }
        List<Sql.Name> place = List.of(scope.fresh(Type.INTEGER), scope.fresh(Type.BIGINT));
        List<Sql.Name> columns =
                ((From.Derived) all.from()).columns().subList(0, union.output().size());
        List<Sql.Name> names = Stream.concat(columns.stream(), place.stream()).toList();
        return new Relation(
                new From.Derived(query, names, false),
                TRUE,
                all.columns(),
                new Ordering(place.stream().map(SortKey::ascending).toList(), asked));
    }

    /** The parser nests a chain of unions. */
    private static Stream<LogicalPlan> branches(LogicalPlan plan) {
        return plan instanceof Union
                ? asJava(plan.children()).stream().flatMap(SetOperations::branches)
                : Stream.of(plan);
    }

    private static Sql position(Relation input) {
        List<SortKey> keys = input.ordering().keys();
        if (keys.size() == 1 && keys.get(0).ascending() && !input.ordering().asked()) {
            return keys.get(0).value().cast(Type.BIGINT);
        }
        return keys.isEmpty() ? bigint(0) : new Sql.Over(call("row_number", Type.BIGINT), false, List.of(), keys, null);
    }

    private static Relation distinct(Distinct distinct, Scope scope) {
        return grouped(distinct.child(), scope).enclosed(scope, select -> new Query.Grouped(select, select.items()));
    }

    private static Relation compared(SetOperation plan, SetOperator operator, Scope scope) {
        // For ALL, Trino sorts the rows, and fails on a null inside a value.
        if ((operator == SetOperator.INTERSECT_ALL || operator == SetOperator.EXCEPT_ALL)
                && plan.output().exists(column -> Keys.isNested(Types.of(column.dataType())))) {
            throw Untranslatable.operator("INTERSECT ALL or EXCEPT ALL of arrays or structs");
        }
        List<Query> inputs = asJava(plan.children()).stream()
                .<Query>map(child -> {
                    Relation input = grouped(child, scope);
                    return input.select(input.output(child));
                })
                .toList();
        return Relation.of(new Query.SetOperation(operator, inputs), asJava(plan.output()), scope);
    }

    private static Relation grouped(LogicalPlan plan, Scope scope) {
        Relation input = scope.relation(plan);
        Map<ExprId, Sql> columns = new LinkedHashMap<>();
        for (Attribute column : asJava(plan.output())) {
            columns.put(column.exprId(), Keys.shown(input.column(column), scope));
        }
        return input.withColumns(columns).ordered(Ordering.NONE).named(scope);
    }
}
