package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Ordering;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.plans.logical.Expand;

/** Each row once for each of Spark's projections. Trino's own grouping sets would give a total even of no rows. */
final class Copies {
    private Copies() {}

    static Relation of(Expand plan, Scope scope) {
        Relation input = scope.relation(plan.child());
        if (input.ordering().asked()) {
            // Rows that tie must not have their copies mixed.
            Sql position = Layer.rowNumber(List.of(), input.ordering().keys());
            input = input.ordered(new Ordering(List.of(SortKey.ascending(position)), true))
                    .named(scope);
        }
        List<List<Sql>> projections =
                asJava(plan.projections()).stream().map(scope.over(input)::of).toList();
        Sql.Name copy = scope.fresh(Type.BIGINT);
        From copies = new From.Unnest(
                List.of(array(Type.BOOLEAN, Collections.nCopies(projections.size(), Build.TRUE))),
                List.of(scope.fresh(Type.BOOLEAN), copy));
        Map<ExprId, Sql> columns = new LinkedHashMap<>();
        List<Attribute> output = asJava(plan.output());
        for (int index = 0; index < output.size(); index++) {
            columns.put(output.get(index).exprId(), chosen(projections, index, copy));
        }
        boolean ordered =
                !input.ordering().keys().isEmpty() || plan.child().maxRows().exists(rows -> (Long) rows <= 1);
        return new Relation(
                new From.Join(From.JoinKind.CROSS, input.from(), copies, null),
                input.where(),
                columns,
                ordered ? input.ordering().then(Ordering.byPosition(copy)) : Ordering.NONE);
    }

    private static Sql chosen(List<List<Sql>> projections, int column, Sql copy) {
        Map<Sql, List<Sql>> copies = new LinkedHashMap<>();
        for (int index = 0; index < projections.size(); index++) {
            copies.computeIfAbsent(projections.get(index).get(column), value -> new ArrayList<>())
                    .add(bigint(index + 1L));
        }
        List<Sql.When> cases = copies.entrySet().stream()
                .map(entry -> new Sql.When(new Sql.In(copy, entry.getValue()), entry.getKey()))
                .toList();
        Sql last = cases.get(cases.size() - 1).result();
        return cases.size() == 1 ? last : new Sql.Case(cases.subList(0, cases.size() - 1), last);
    }
}
