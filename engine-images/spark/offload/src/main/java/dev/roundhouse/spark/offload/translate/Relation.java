package dev.roundhouse.spark.offload.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.Query;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * A translated plan: a SELECT that can still take more conditions and joins.
 *
 * @param columns by Spark's id. Those that {@link Scope#relation} returns are plain names, as are the ordering's keys
 */
public record Relation(From from, Sql where, Map<ExprId, Sql> columns, Ordering ordering) {
    /** The query has a column for each of these attributes. */
    public static Relation of(Query query, List<Attribute> attributes, Scope scope) {
        Map<ExprId, Sql> columns = new LinkedHashMap<>();
        List<Sql.Name> names = new ArrayList<>();
        for (Attribute attribute : attributes) {
            names.add(scope.fresh(Types.of(attribute.dataType())));
            columns.put(attribute.exprId(), names.get(names.size() - 1));
        }
        if (names.isEmpty()) {
            names.add(scope.fresh(Type.BOOLEAN));
        }
        return new Relation(new From.Derived(query, names, false), Build.TRUE, columns, Ordering.NONE);
    }

    public Sql column(Attribute attribute) {
        return Objects.requireNonNull(columns.get(attribute.exprId()), attribute::toString);
    }

    /** The columns of the plan that this translates, in its order. */
    public List<Sql> output(LogicalPlan plan) {
        return asJava(plan.output()).stream().map(this::column).toList();
    }

    public Query.Select select(List<Sql> items) {
        return new Query.Select(
                items.isEmpty() ? List.of(Build.TRUE) : items, from, where.equals(Build.TRUE) ? null : where);
    }

    public Relation filtered(Sql condition) {
        return new Relation(from, where.and(condition), columns, ordering);
    }

    /** The values may be any expressions of the present columns. */
    public Relation withColumns(Map<ExprId, Sql> values) {
        return new Relation(from, where, values, ordering);
    }

    public Relation plusColumns(Map<ExprId, Sql> values) {
        Map<ExprId, Sql> all = new LinkedHashMap<>(columns);
        all.putAll(values);
        return withColumns(all);
    }

    public Relation ordered(Ordering other) {
        return new Relation(from, where, columns, other);
    }

    /** With plain names for all columns and keys. */
    public Relation named(Scope scope) {
        boolean plain = columns.values().stream().allMatch(Sql.Name.class::isInstance)
                && ordering.keys().stream().allMatch(key -> key.value() instanceof Sql.Name);
        return plain ? this : enclosed(scope, select -> select);
    }

    /** With no condition, so that it can be a side of a join. */
    public Relation unfiltered(Scope scope) {
        return where.equals(Build.TRUE) ? this : enclosed(scope, select -> select);
    }

    /** As a subquery, which the function makes from the SELECT of all columns and keys. */
    public Relation enclosed(Scope scope, Function<Query.Select, Query> finish) {
        Map<Sql, Sql.Name> names = new LinkedHashMap<>();
        UnaryOperator<Sql> rename = value -> names.computeIfAbsent(value, item -> scope.fresh(item.type()));
        Map<ExprId, Sql> renamed = new LinkedHashMap<>();
        columns.forEach((id, value) -> renamed.put(id, rename.apply(value)));
        Ordering order = ordering.map(rename);
        if (names.isEmpty()) {
            names.put(Build.TRUE, scope.fresh(Type.BOOLEAN));
        }
        Query query = finish.apply(select(List.copyOf(names.keySet())));
        return new Relation(new From.Derived(query, List.copyOf(names.values()), false), Build.TRUE, renamed, order);
    }
}
